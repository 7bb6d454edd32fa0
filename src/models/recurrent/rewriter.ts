/** A network at the level of text: sentences in, readable rewrites out. */
import { selectRows, type Vectors } from '../../support/vectors.ts';
import { groupsOfLikeLength } from '../../text/batches.ts';
import { piecesOf } from '../../text/pieces.ts';
import { readable, type Written } from '../../text/readable.ts';
import { joined, subwordsOf, type Cut, type Subword } from '../../text/subwords.ts';
import { isMark, normalise, scan, type Token } from '../../text/tokenise.ts';
import type { Ids, Vocabulary } from '../../text/vocabulary.ts';
import { byConsensus } from '../consensus.ts';
import { tensorOf } from '../layers.ts';
import { bestInStyle } from '../rerank.ts';
import { encodeAll, type Reader } from '../spaces.ts';
import { beamSearch } from './beam-search.ts';
import { debtTo } from './debts.ts';
import type { Network } from './network.ts';
import type { GruSettings } from './settings.ts';

export interface Rewriter {
  network: Network;
  reader: Reader;
  vocabulary: Vocabulary;
  cut: Cut;
  settings: GruSettings;
  styleVectors: () => Promise<Vectors>;
}

/** A sentence, or as much of a longer text as the model was trained on. */
interface Source {
  tokens: Token[];
  parts: Subword[];
  ids: Ids;
  /** Whether its text ends with it. */
  last: boolean;
}

export function sourcesIn(
  all: Token[],
  { cut, settings }: Rewriter,
  idOf: (word: string) => number,
): Source[] {
  return (all.length > 0 ? piecesOf(all, settings.maxLength) : []).map((tokens, i, pieces) => ({
    tokens,
    parts: subwordsOf(tokens, cut),
    ids: tokens.flatMap(({ word }) => cut(word)).map(idOf),
    last: i === pieces.length - 1,
  }));
}

/** A long text is rewritten piece by piece, so none of it is lost. */
export async function rewriteAll(
  rewriter: Rewriter,
  texts: readonly string[],
  styles: Vectors,
  beam: number,
): Promise<string[]> {
  const { reader, vocabulary } = rewriter;
  const idOf = vocabulary.numbering();
  const scanned = texts.map(scan);
  const pieces = scanned.flatMap((tokens, text) =>
    sourcesIn(tokens, rewriter, idOf).map((source) => ({
      ...source,
      text,
      written: [] as Written[],
    })),
  );

  const lengths = pieces.map(({ ids }) => ids.length);
  for (const indices of groupsOfLikeLength(lengths, reader.tokenBudget)) {
    const group = indices.map((index) => pieces[index]);
    const rows = group.map(({ text }) => text);
    const best = await bestDrafts(rewriter, group, selectRows(styles, rows), beam);
    group.forEach((piece, row) => (piece.written = writtenOf(best[row], piece, vocabulary)));
  }

  const writtenTexts = texts.map((): Written[] => []);
  for (const { text, written } of pieces) writtenTexts[text].push(...written);
  return writtenTexts.map((written, text) => readable(written, scanned[text]));
}

export async function bestDrafts(
  { network, reader, vocabulary, settings, styleVectors }: Rewriter,
  group: Source[],
  wanted: Vectors,
  beam: number,
  prefix?: Ids,
): Promise<Ids[]> {
  const { keepPull = 0, stylePull, consensus } = network;
  const sources = group.map(({ ids }) => ids);
  const debts = group.map(({ tokens, parts, ids }) => debtTo(tokens, parts, ids, vocabulary));
  const found = await beamSearch(
    () => network.write(sources, tensorOf(wanted), beam),
    sources.map(({ length }) => length),
    {
      beam,
      prefix,
      wordReward: settings.wordReward,
      charge: (row, ids, done) => keepPull && keepPull * debts[row](ids, done),
    },
  );
  const candidates = consensus ? found.map((own, row) => byConsensus(own, sources[row])) : found;
  if (beam === 1 || !stylePull) return candidates.map(([best]) => best.ids);
  const written = candidates.flat().map(({ ids }) => ids);
  const { style } = await encodeAll(reader, written);
  const vectors = { found: style!, wanted, wholeStyles: await styleVectors() };
  return bestInStyle(candidates, vectors, stylePull);
}

export function spellingOf(id: number, { parts, ids }: Source, vocabulary: Vocabulary): string {
  return vocabulary.spell(id) ?? parts[ids.indexOf(id)].surface;
}

export function writtenOf(ids: Ids, source: Source, vocabulary: Vocabulary): Written[] {
  const subwords = ids.map((id): Written => {
    const spelling = spellingOf(id, source, vocabulary);
    return { word: normalise(spelling), spelling };
  });
  const written = joined(subwords, source.tokens);
  return source.last ? written : withEndingOf(source.tokens, written);
}

/** A model takes each piece for a whole sentence and closes it; in mid-text the source knows better. */
function withEndingOf(source: Token[], written: Written[]): Written[] {
  const wordsEnd = (words: Written[]): number =>
    words.findLastIndex(({ word }) => !isMark(word)) + 1;
  return [...written.slice(0, wordsEnd(written)), ...source.slice(wordsEnd(source))];
}
