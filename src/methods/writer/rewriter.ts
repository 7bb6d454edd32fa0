/** The writer at the level of text: sentences in, rewrites out. */
import { tensorOf } from '../../models/layers.ts';
import type { Encoded } from '../../models/model.ts';
import { search } from '../../models/pretrained/t5/search.ts';
import { bestInStyle } from '../../models/rerank.ts';
import { selectRows, type Vectors } from '../../support/vectors.ts';
import { groupsOfLikeLength } from '../../text/batches.ts';
import { piecesOf } from '../../text/pieces.ts';
import type { Token } from '../../text/tokenise.ts';
import type { Ids } from '../../text/vocabulary.ts';
import { MAX_PIECES, type Lexicon } from './lexicon.ts';
import type { Network } from './network.ts';
import type { WriterSettings } from './settings.ts';
import { textOf } from './spelling.ts';

/** Pieces of sources at once, times the beam. It bounds the cache of keys and values. */
const PIECE_BUDGET = 1536;
/** T5 copes with sentences well past the longest that it was tuned on. */
const LENIENCE = 2;

export interface Rewriter {
  network: Network;
  lexicon: Lexicon;
  settings: WriterSettings;
  encode(texts: readonly string[]): Promise<Encoded>;
  styleVectors(): Promise<Vectors>;
}

/** A very long text is rewritten part by part, so none of it is lost. */
export async function rewriteAll(
  { network, lexicon, settings, encode, styleVectors }: Rewriter,
  texts: readonly string[],
  styles: Vectors,
  beam: number,
): Promise<string[]> {
  const { speller } = lexicon;
  const parts = texts.flatMap((text, row) => {
    const all = lexicon.tokensOf(text);
    return (all.length > 0 ? piecesOf(all, LENIENCE * settings.maxLength) : []).map((tokens) => {
      const held = speller.heldOf(tokens);
      const source = lexicon.sourceOf(tokens, held);
      return { row, tokens, held, source, written: textOf(tokens).trim() };
    });
  });
  // A part stays as it is if it has more to hold than there are placeholders, or is too long to read.
  const readable = parts.filter(
    ({ held, source }) =>
      held.length <= speller.placeholders.length && source.whole.length <= MAX_PIECES,
  );

  const lengths = readable.map(({ source }) => source.whole.length);
  for (const indices of groupsOfLikeLength(lengths, PIECE_BUDGET / beam)) {
    const group = indices.map((index) => readable[index]);
    const rows = group.map(({ row }) => row);
    const wanted = selectRows(styles, rows);
    const sources = group.map(({ source }) => source);
    const candidates = await search(network.t5, {
      sources: sources.map(({ seen }) => seen),
      states: () => network.read(sources).steered(tensorOf(wanted)),
      common: lexicon.pieces,
      own: group.map(({ tokens, source }) => [...source.whole, ...inOtherCases(tokens, lexicon)]),
      scarce: speller.placeholders,
      beam,
      reward: settings.wordReward,
      longest: ({ length }) => 2 * length + 16,
    });
    let best = candidates.map(([{ ids }]) => ids);
    if (beam > 1 && settings.stylePull > 0) {
      const written = candidates.flatMap((own, i) =>
        own.map(({ ids }) => speller.write(ids, group[i].held)),
      );
      const [{ style }, wholeStyles] = [await encode(written), await styleVectors()];
      best = bestInStyle(candidates, { found: style!, wanted, wholeStyles }, settings.stylePull);
    }
    group.forEach((part, i) => {
      const written = withSymbolsOf(part, speller.write(best[i], part.held));
      part.written = lexicon.caseIsStyle ? written : startingLike(part.written, written);
    });
  }

  const rewrites = texts.map(() => '');
  for (const { row, tokens, written } of parts) {
    rewrites[row] += (tokens[0].spaceBefore ? ' ' : '') + written;
  }
  return rewrites.map((text) => text.trim());
}

/** A word of the source may need, or lose, a capital in its new place. */
function inOtherCases(tokens: Token[], { speller }: Lexicon): Ids {
  const forms = tokens.flatMap(({ word }) => [
    word,
    word.replace(/^./u, (first) => first.toUpperCase()),
  ]);
  return forms.filter((form) => speller.canSpell(form)).flatMap((form) => speller.piecesOf(form));
}

/** A rewrite may drop a word, but it has no grounds to drop a symbol that it could not read. */
function withSymbolsOf(
  { tokens, held }: { tokens: Token[]; held: Token[] },
  written: string,
): string {
  const lost = held.filter(({ surface }) => !/\p{L}/u.test(surface) && !written.includes(surface));
  const leading = lost.filter(({ surface }) => surface.startsWith(tokens[0].surface));
  const trailing = lost.filter((token) => !leading.includes(token));
  return `${textOf(leading)} ${written}${textOf(trailing)}`.trim();
}

function startingLike(source: string, written: string): string {
  if (!/^\P{L}*\p{Lu}/u.test(source)) return written;
  return written.replace(/(?<=^[^\p{L}\p{N}]*)\p{Ll}(?!\p{Lu})/u, (first) => first.toUpperCase());
}
