/** A network at the level of text: sentences in, readable rewrites out. */
import { selectRows, type Vectors } from '../../support/vectors.ts';
import { groupsOfLikeLength } from '../../text/batches.ts';
import { piecesOf } from '../../text/pieces.ts';
import { readable, type Written } from '../../text/readable.ts';
import { joined, subwordsOf, type Cut } from '../../text/subwords.ts';
import { isMark, normalise, scan, type Token } from '../../text/tokenise.ts';
import type { Vocabulary } from '../../text/vocabulary.ts';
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

/** A text longer than the model was trained on is rewritten piece by piece, so none of it is lost. */
export async function rewriteAll(
  rewriter: Rewriter,
  texts: readonly string[],
  styles: Vectors,
  beam: number,
): Promise<string[]> {
  const { network, reader, vocabulary, cut, settings } = rewriter;
  const { keepPull = 0 } = network;
  const idOf = vocabulary.numbering();
  const scanned = texts.map(scan);
  const pieces = scanned.flatMap((tokens, text) =>
    (tokens.length > 0 ? piecesOf(tokens, settings.maxLength) : []).map((piece, index, all) => ({
      text,
      tokens: piece,
      parts: subwordsOf(piece, cut),
      ids: piece.flatMap(({ word }) => cut(word)).map(idOf),
      last: index === all.length - 1,
      written: [] as Written[],
    })),
  );

  const lengths = pieces.map(({ ids }) => ids.length);
  for (const indices of groupsOfLikeLength(lengths, reader.tokenBudget)) {
    const group = indices.map((index) => pieces[index]);
    const [rows, sources] = [group.map(({ text }) => text), group.map(({ ids }) => ids)];
    const wanted = selectRows(styles, rows);
    const debts = group.map(({ tokens, parts, ids }) => debtTo(tokens, parts, ids, vocabulary));
    const candidates = await beamSearch(
      () => network.write(sources, tensorOf(wanted), beam),
      sources.map(({ length }) => length),
      {
        beam,
        wordReward: settings.wordReward,
        charge: (row, ids, done) => keepPull && keepPull * debts[row](ids, done),
      },
    );
    let results = candidates.map(([best]) => best.ids);
    if (beam > 1 && network.stylePull) {
      const written = candidates.flat().map(({ ids }) => ids);
      const { style } = await encodeAll(reader, written);
      const vectors = { found: style!, wanted, wholeStyles: await rewriter.styleVectors() };
      results = bestInStyle(candidates, vectors, network.stylePull);
    }
    group.forEach((piece, row) => {
      const subwords = results[row].map((id): Written => {
        const spelling = vocabulary.spell(id) ?? piece.parts[piece.ids.indexOf(id)].surface;
        return { word: normalise(spelling), spelling };
      });
      const written = joined(subwords, piece.tokens);
      piece.written = piece.last ? written : withEndingOf(piece.tokens, written);
    });
  }

  const writtenTexts = texts.map((): Written[] => []);
  for (const { text, written } of pieces) writtenTexts[text].push(...written);
  return writtenTexts.map((written, text) => readable(written, scanned[text]));
}

/** A model takes each piece for a whole sentence and closes it; in mid-text the source knows better. */
function withEndingOf(source: Token[], written: Written[]): Written[] {
  const wordsEnd = (words: Written[]): number =>
    words.findLastIndex(({ word }) => !isMark(word)) + 1;
  return [...written.slice(0, wordsEnd(written)), ...source.slice(wordsEnd(source))];
}
