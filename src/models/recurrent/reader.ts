/** A network at the level of text: sentences to vectors, and sentences to rewrites. */
import * as tf from '@tensorflow/tfjs';
import type { Settings } from '../../settings/schema.ts';
import type { Watch } from '../../support/progress.ts';
import { emptyVectors, rowOf, selectRows, type Vectors } from '../../support/vectors.ts';
import { groupsOfLikeLength } from '../../text/batches.ts';
import { piecesOf } from '../../text/pieces.ts';
import { readable, type Written } from '../../text/readable.ts';
import { isMark, normalise, scan, type Token } from '../../text/tokenise.ts';
import type { Ids, Vocabulary } from '../../text/vocabulary.ts';
import type { Encoded } from '../method.ts';
import { beamSearch } from './beam-search.ts';
import type { Network } from './network.ts';

/** Tokens at once: enough to fill the machine, few enough to keep each wait short. */
const TOKEN_BUDGET = 2048;

export async function encodeAll(
  network: Network,
  sentences: Ids[],
  watch: Watch = {},
): Promise<Encoded> {
  const lengths = sentences.map((ids) => ids.length);
  // With no sentence at all, an empty one still tells us the sizes.
  const groups = sentences.length > 0 ? groupsOfLikeLength(lengths, TOKEN_BUDGET) : [[]];
  const all: Partial<Record<'style' | 'content', Vectors>> = {};
  let done = 0;
  for (const group of groups) {
    watch.signal?.throwIfAborted();
    const tensors = tf.tidy(() => {
      const spaces = network.encode(group.length > 0 ? group.map((i) => sentences[i]) : [[]]);
      return spaces.style ? [spaces.content, spaces.style] : [spaces.content];
    });
    const [content, style] = await Promise.all(tensors.map(readVectors));
    for (const [space, vectors] of [
      ['style', style],
      ['content', content],
    ] as const) {
      if (!vectors) continue;
      const { data, size } = (all[space] ??= emptyVectors(sentences.length, vectors.size));
      group.forEach((sentence, row) => data.set(rowOf(vectors, row), sentence * size));
    }
    watch.onProgress?.({
      task: 'Encoding sentences',
      done: (done += group.length),
      total: sentences.length,
    });
  }
  return { style: all.style ?? null, content: all.content! };
}

/** Reads a tensor and disposes of it. */
export async function readVectors(tensor: tf.Tensor): Promise<Vectors> {
  const [rows, size] = tensor.shape;
  return { rows, size, data: await tensor.data<'float32'>().finally(() => tensor.dispose()) };
}

/** A text longer than the model was trained on is rewritten piece by piece, so none of it is lost. */
export async function rewriteAll(
  {
    network,
    vocabulary,
    settings,
  }: { network: Network; vocabulary: Vocabulary; settings: Settings },
  texts: readonly string[],
  styles: Vectors,
  beam: number,
): Promise<string[]> {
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
  for (const indices of groupsOfLikeLength(lengths, TOKEN_BUDGET)) {
    const group = indices.map((index) => pieces[index]);
    const { data, rows, size } = selectRows(
      styles,
      group.map(({ text }) => text),
    );
    const results = await beamSearch(
      () =>
        network.write(
          group.map(({ ids }) => ids),
          tf.tensor2d(data, [rows, size]),
          beam,
        ),
      indices.map((index) => lengths[index]),
      { beam, wordReward: settings.wordReward },
    );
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

/** A model takes each piece for a whole sentence and closes it; in mid-text the source knows better. */
function withEndingOf(source: Token[], written: Written[]): Written[] {
  const wordsEnd = (words: Written[]): number =>
    words.findLastIndex(({ word }) => !isMark(word)) + 1;
  return [...written.slice(0, wordsEnd(written)), ...source.slice(wordsEnd(source))];
}
