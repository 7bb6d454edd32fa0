/** The writer at the level of text: sentences in, rewrites out. */
import { tensorOf } from '../../models/layers.ts';
import type { Encoded } from '../../models/model.ts';
import { search } from '../../models/pretrained/t5/search.ts';
import { bestInStyle, type Candidate } from '../../models/rerank.ts';
import { selectRows, type Vectors } from '../../support/vectors.ts';
import { groupsOfLikeLength } from '../../text/batches.ts';
import { slipsOf } from '../../text/meaning.ts';
import { piecesOf } from '../../text/pieces.ts';
import { textOf, type Token } from '../../text/tokenise.ts';
import type { Ids } from '../../text/vocabulary.ts';
import { withoutAccents, type Unaccented } from './accents.ts';
import { EMOJI, sentencesOf, wordCount } from './habits.ts';
import { MAX_PIECES, type Lexicon } from './lexicon.ts';
import type { Network, Source } from './network.ts';
import type { WriterSettings } from './settings.ts';

/** Pieces of sources at once, times the beam. It bounds the cache of keys and values. */
const PIECE_BUDGET = 1536;
/** T5 copes with sentences well past the longest that it was tuned on. */
const LENIENCE = 2;
const ENOUGH_WORDS = 2;

const longest = ({ length }: Ids): number => 2 * length + 16;

export interface Rewriter {
  network: Network;
  lexicon: Lexicon;
  settings: WriterSettings;
  encode(texts: readonly string[]): Promise<Encoded>;
  styleVectors(): Promise<Vectors>;
}

/** As much of a text as is rewritten at once. */
interface Part extends Unaccented {
  /** As it was typed. */
  text: string;
  held: Token[];
  source: Source;
}

/** A model that has seen few sentences in a row would keep one of many, so it is given each alone. */
export function partsOf(text: string, { lexicon, settings }: Rewriter): Part[] {
  const all = lexicon.tokensOf(text);
  const sentences = sentencesOf(all);
  return (sentences.length > lexicon.habits.mostSentences ? sentences : [all])
    .flatMap((own) => (own.length > 0 ? piecesOf(own, LENIENCE * settings.maxLength) : []))
    .map((typed) => {
      const { tokens, restore } = withoutAccents(typed, lexicon.speller);
      const held = lexicon.speller.heldOf(tokens);
      const source = lexicon.sourceOf(tokens, held);
      return { text: textOf(typed).trim(), tokens, restore, held, source };
    });
}

/** Any other stays as it is. Given a word or two, a model that knows only sentences makes one up. */
export function isReadable({ tokens, held, source }: Part, { speller, habits }: Lexicon): boolean {
  const words = wordCount(tokens.filter(({ surface }) => speller.canSpell(surface)));
  return (
    words >= Math.max(1, Math.min(ENOUGH_WORDS, habits.fewestWords)) &&
    held.length <= speller.placeholders.length &&
    source.whole.length <= MAX_PIECES
  );
}

export async function rewriteAll(
  rewriter: Rewriter,
  texts: readonly string[],
  styles: Vectors,
  beam: number,
): Promise<string[]> {
  const { lexicon } = rewriter;
  const parts = texts.flatMap((text, row) =>
    partsOf(text, rewriter).map((part) => ({ ...part, row, written: part.text })),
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
  const found = await search(network.t5, {
    sources: sources.map(({ seen }) => seen),
    prompt: () => network.read(sources).steered(tensorOf(wanted)),
    common: lexicon.pieces,
    own: parts.map((part) => ownPieces(part, lexicon)),
    scarce: speller.placeholders,
    prefix,
    beam,
    reward: settings.wordReward,
    longest,
  });
  const candidates = found.map((own, i) => charged(own, parts[i], lexicon, settings.keepPull));
  if (beam === 1 || settings.stylePull === 0) return candidates.map(([{ ids }]) => ids);
  const written = candidates.flatMap((own, i) =>
    own.map(({ ids }) => speller.write(ids, parts[i].held)),
  );
  const [{ style }, wholeStyles] = [await encode(written), await styleVectors()];
  return bestInStyle(candidates, { found: style!, wanted, wholeStyles }, settings.stylePull);
}

/** The best first, once each has paid for the negations, names and numbers that it did not keep. */
function charged(drafts: Candidate[], part: Part, lexicon: Lexicon, pull: number): Candidate[] {
  if (pull === 0) return drafts;
  const slips = (ids: Ids): number => slipsOf(part.text, writtenOf(ids, part, lexicon)).length;
  return drafts
    .map(({ ids, score }) => ({ ids, score: score - pull * slips(ids) }))
    .sort((a, b) => b.score - a.score);
}

/** A draft that reached the limit of its length was going round in circles. */
export function writtenOf(ids: Ids, part: Part, { speller, habits }: Lexicon): string {
  if (ids.length >= longest(part.source.seen)) return part.text;
  const spelt = part.restore(speller.write(ids, part.held));
  const written = habits.emojiIsStyle ? spelt.trim() : withEmojiOf(part, spelt);
  return habits.caseIsStyle ? written : startingLike(part.text, written);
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

/** A rewrite may drop a word, but it has no grounds to drop an emoji that it could not read. */
function withEmojiOf({ tokens, held }: Part, written: string): string {
  const lost = held.filter(({ surface }) => EMOJI.test(surface) && !written.includes(surface));
  const leading = lost.filter(({ surface }) => surface.startsWith(tokens[0].surface));
  const trailing = lost.filter((token) => !leading.includes(token));
  return `${textOf(leading)} ${written}${textOf(trailing)}`.trim();
}

function startingLike(source: string, written: string): string {
  if (!/^\P{L}*\p{Lu}/u.test(source)) return written;
  return written.replace(/(?<=^[^\p{L}\p{N}]*)\p{Ll}(?!\p{Lu})/u, (first) => first.toUpperCase());
}
