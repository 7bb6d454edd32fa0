/** The writer at the level of text: sentences in, rewrites out. */
import { tensorOf } from '../../models/layers.ts';
import type { Encoded } from '../../models/model.ts';
import { search } from '../../models/pretrained/t5/search.ts';
import { bestInStyle } from '../../models/rerank.ts';
import { selectRows, type Vectors } from '../../support/vectors.ts';
import { groupsOfLikeLength } from '../../text/batches.ts';
import { piecesOf } from '../../text/pieces.ts';
import { textOf, type Token } from '../../text/tokenise.ts';
import type { Ids } from '../../text/vocabulary.ts';
import { MAX_PIECES, type Lexicon } from './lexicon.ts';
import type { Network, Source } from './network.ts';
import type { WriterSettings } from './settings.ts';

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

/** A sentence, or as much of a very long text as is rewritten at once. */
interface Part {
  tokens: Token[];
  held: Token[];
  source: Source;
}

export function partsOf(text: string, { lexicon, settings }: Rewriter): Part[] {
  const all = lexicon.tokensOf(text);
  return (all.length > 0 ? piecesOf(all, LENIENCE * settings.maxLength) : []).map((tokens) => {
    const held = lexicon.speller.heldOf(tokens);
    return { tokens, held, source: lexicon.sourceOf(tokens, held) };
  });
}

/** A part stays as it is if it has more to hold than there are placeholders, or is too long to read. */
export function isReadable({ held, source }: Part, { speller }: Lexicon): boolean {
  return held.length <= speller.placeholders.length && source.whole.length <= MAX_PIECES;
}

export async function rewriteAll(
  rewriter: Rewriter,
  texts: readonly string[],
  styles: Vectors,
  beam: number,
): Promise<string[]> {
  const { lexicon } = rewriter;
  const parts = texts.flatMap((text, row) =>
    partsOf(text, rewriter).map((part) => ({ ...part, row, written: textOf(part.tokens).trim() })),
  );
  const readable = parts.filter((part) => isReadable(part, lexicon));
  const lengths = readable.map(({ source }) => source.whole.length);
  for (const indices of groupsOfLikeLength(lengths, PIECE_BUDGET / beam)) {
    const group = indices.map((index) => readable[index]);
    const rows = group.map(({ row }) => row);
    const best = await bestDrafts(rewriter, group, selectRows(styles, rows), beam);
    group.forEach((part, i) => (part.written = writtenOf(best[i], part, lexicon)));
  }

  const rewrites = texts.map(() => '');
  for (const { row, tokens, written } of parts) {
    rewrites[row] += (tokens[0].spaceBefore ? ' ' : '') + written;
  }
  return rewrites.map((text) => text.trim());
}

export async function bestDrafts(
  { network, lexicon, settings, encode, styleVectors }: Rewriter,
  parts: Part[],
  wanted: Vectors,
  beam: number,
  prefix?: Ids,
): Promise<Ids[]> {
  const { speller } = lexicon;
  const sources = parts.map(({ source }) => source);
  const candidates = await search(network.t5, {
    sources: sources.map(({ seen }) => seen),
    states: () => network.read(sources).steered(tensorOf(wanted)),
    common: lexicon.pieces,
    own: parts.map((part) => ownPieces(part, lexicon)),
    scarce: speller.placeholders,
    prefix,
    beam,
    reward: settings.wordReward,
    longest: ({ length }) => 2 * length + 16,
  });
  if (beam === 1 || settings.stylePull === 0) return candidates.map(([{ ids }]) => ids);
  const written = candidates.flatMap((own, i) =>
    own.map(({ ids }) => speller.write(ids, parts[i].held)),
  );
  const [{ style }, wholeStyles] = [await encode(written), await styleVectors()];
  return bestInStyle(candidates, { found: style!, wanted, wholeStyles }, settings.stylePull);
}

export function writtenOf(ids: Ids, part: Part, { speller, caseIsStyle }: Lexicon): string {
  const written = withSymbolsOf(part, speller.write(ids, part.held));
  return caseIsStyle ? written : startingLike(textOf(part.tokens), written);
}

/** A word of the source may need, or lose, a capital in its new place. */
export function ownPieces({ tokens, source }: Part, { speller }: Lexicon): Ids {
  const forms = tokens.flatMap(({ word }) => [
    word,
    word.replace(/^./u, (first) => first.toUpperCase()),
  ]);
  const spelt = forms.filter((form) => speller.canSpell(form));
  return [...source.whole, ...spelt.flatMap((form) => speller.piecesOf(form))];
}

/** A rewrite may drop a word, but it has no grounds to drop a symbol that it could not read. */
function withSymbolsOf({ tokens, held }: Part, written: string): string {
  const lost = held.filter(({ surface }) => !/\p{L}/u.test(surface) && !written.includes(surface));
  const leading = lost.filter(({ surface }) => surface.startsWith(tokens[0].surface));
  const trailing = lost.filter((token) => !leading.includes(token));
  return `${textOf(leading)} ${written}${textOf(trailing)}`.trim();
}

function startingLike(source: string, written: string): string {
  if (!/^\P{L}*\p{Lu}/u.test(source)) return written;
  return written.replace(/(?<=^[^\p{L}\p{N}]*)\p{Ll}(?!\p{Lu})/u, (first) => first.toUpperCase());
}
