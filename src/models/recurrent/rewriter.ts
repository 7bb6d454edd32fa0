/** A network at the level of text: sentences in, readable rewrites out. */
import * as tf from '@tensorflow/tfjs';
import { squaredDistance } from '../../math/matrix.ts';
import { range } from '../../support/arrays.ts';
import { selectRows, type Vectors } from '../../support/vectors.ts';
import { groupsOfLikeLength } from '../../text/batches.ts';
import { piecesOf } from '../../text/pieces.ts';
import { readable, type Written } from '../../text/readable.ts';
import { isMark, normalise, scan, type Token } from '../../text/tokenise.ts';
import type { Ids, Vocabulary } from '../../text/vocabulary.ts';
import { encodeAll, type Reader } from '../spaces.ts';
import { beamSearch, type Candidate } from './beam-search.ts';
import type { Network } from './network.ts';
import type { GruSettings } from './settings.ts';

export interface Rewriter {
  network: Network;
  reader: Reader;
  vocabulary: Vocabulary;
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
  const { network, reader, vocabulary, settings } = rewriter;
  const idOf = vocabulary.numbering();
  const scanned = texts.map(scan);
  const pieces = scanned.flatMap((tokens, text) =>
    (tokens.length > 0 ? piecesOf(tokens, settings.maxLength) : []).map((piece, index, all) => ({
      text,
      tokens: piece,
      ids: piece.map(({ word }) => idOf(word)),
      last: index === all.length - 1,
      written: [] as Written[],
    })),
  );

  const lengths = pieces.map(({ ids }) => ids.length);
  for (const indices of groupsOfLikeLength(lengths, reader.tokenBudget)) {
    const group = indices.map((index) => pieces[index]);
    const wanted = selectRows(
      styles,
      group.map(({ text }) => text),
    );
    const candidates = await beamSearch(
      () =>
        network.write(
          group.map(({ ids }) => ids),
          tf.tensor2d(wanted.data, [wanted.rows, wanted.size]),
          beam,
        ),
      indices.map((index) => lengths[index]),
      { beam, wordReward: settings.wordReward },
    );
    const results =
      beam > 1 && network.stylePull
        ? await bestInStyle(rewriter, candidates, wanted)
        : candidates.map(([best]) => best.ids);
    group.forEach((piece, row) => {
      const written = results[row].map((id): Written => {
        const spelling = vocabulary.spell(id);
        return spelling
          ? { word: normalise(spelling), spelling }
          : piece.tokens[piece.ids.indexOf(id)];
      });
      piece.written = piece.last ? written : withEndingOf(piece.tokens, written);
    });
  }

  const writtenTexts = texts.map((): Written[] => []);
  for (const { text, written } of pieces) writtenTexts[text].push(...written);
  return writtenTexts.map((written, text) => readable(written, scanned[text]));
}

/** The encoder reads each candidate back, and one that misses the wanted style pays for it. */
async function bestInStyle(
  { network, reader, styleVectors }: Rewriter,
  candidates: Candidate[][],
  wanted: Vectors,
): Promise<Ids[]> {
  const { style } = await encodeAll(
    reader,
    candidates.flat().map(({ ids }) => ids),
  );
  const price = network.stylePull! / squaredGap(await styleVectors());
  let row = 0;
  return candidates.map((own, sentence) => {
    const scores = own.map(
      ({ score }) => score - price * squaredDistance(style!, row++, wanted, sentence),
    );
    return own[Math.max(0, scores.indexOf(Math.max(...scores)))].ids;
  });
}

/** The mean squared distance between two whole styles: the unit in which a miss is measured. */
function squaredGap(styles: Vectors): number {
  const gaps = range(styles.rows).flatMap((i) =>
    range(i).map((j) => squaredDistance(styles, i, styles, j)),
  );
  return gaps.reduce((sum, gap) => sum + gap) / gaps.length;
}

/** A model takes each piece for a whole sentence and closes it; in mid-text the source knows better. */
function withEndingOf(source: Token[], written: Written[]): Written[] {
  const wordsEnd = (words: Written[]): number =>
    words.findLastIndex(({ word }) => !isMark(word)) + 1;
  return [...written.slice(0, wordsEnd(written)), ...source.slice(wordsEnd(source))];
}
