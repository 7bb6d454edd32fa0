/** A model's vectors on the device, and how they are read back. */
import * as tf from '@tensorflow/tfjs';
import { chunked, range, sum } from '../support/arrays.ts';
import type { Watch } from '../support/progress.ts';
import { emptyVectors, rowOf, type Vectors } from '../support/vectors.ts';
import { groupsOfLikeLength } from '../text/batches.ts';
import type { Ids } from '../text/vocabulary.ts';
import { tensorOf, type Layer } from './layers.ts';
import type { Encoded } from './model.ts';

/** Each is [batch, its size]. The baselines have no style space. */
export interface Spaces<Each = tf.Tensor> {
  style: Each | null;
  content: Each;
}

export interface Reader {
  sizes: Spaces<number>;
  /** Tokens at once: enough to fill the machine, few enough to keep each wait short. */
  tokenBudget: number;
  /** How many such batches are queued before any is waited for. One, if left out. */
  readsAtOnce?: number;
  /** For sentences of like length. */
  read(sentences: Ids[]): Promise<Encoded>;
}

/** The vectors of any number of sentences. */
export async function encodeAll(
  { sizes, tokenBudget, readsAtOnce = 1, read }: Reader,
  sentences: Ids[],
  { signal, onProgress }: Watch = {},
): Promise<Encoded> {
  const total = sentences.length;
  const style = sizes.style === null ? null : emptyVectors(total, sizes.style);
  const content = emptyVectors(total, sizes.content);
  const lengths = sentences.map(({ length }) => length);
  let done = 0;
  const encode = async (rows: number[]): Promise<void> => {
    const few = await read(rows.map((row) => sentences[row]));
    rows.forEach((row, i) => {
      if (style) rowOf(style, row).set(rowOf(few.style!, i));
      rowOf(content, row).set(rowOf(few.content, i));
    });
    onProgress?.({ task: 'Encoding sentences', done: (done += rows.length), total });
  };
  for (const groups of chunked(groupsOfLikeLength(lengths, tokenBudget), readsAtOnce)) {
    signal?.throwIfAborted();
    await Promise.all(groups.map(encode));
  }
  return { style, content };
}

export async function readSpaces(compute: () => Spaces): Promise<Encoded> {
  const tensors = tf.tidy(() => {
    const { style, content } = compute();
    return style ? [content, style] : [content];
  });
  const [content, style = null] = await Promise.all(tensors.map((x) => readVectors(() => x)));
  return { style, content };
}

/** Computes a matrix, reads it back and frees it. */
export async function readVectors(compute: () => tf.Tensor): Promise<Vectors> {
  const tensor = tf.tidy(compute);
  const [rows, size] = tensor.shape;
  return { rows, size, data: await tensor.data<'float32'>().finally(() => tensor.dispose()) };
}

/** The words of a batch: [batch, time, size] with padding, or [words, size] end to end. */
export interface WordStates {
  states: tf.Tensor;
  lengths: number[];
}

export async function readWords(compute: () => WordStates): Promise<Vectors[]> {
  let places: [first: number, rows: number][] = [];
  const { size, data } = await readVectors(() => {
    const { states, lengths } = compute();
    const firstOf = (row: number): number =>
      states.rank === 3 ? row * states.shape[1]! : sum(lengths.slice(0, row));
    places = lengths.map((rows, row) => [firstOf(row), rows]);
    return tf.reshape(states, [-1, states.shape.at(-1)!]);
  });
  return places.map(([first, rows]) => ({
    rows,
    size,
    data: data.subarray(first * size, (first + rows) * size),
  }));
}

/** For each vector, the class to which `classify` gives the highest logit. */
export async function likeliestClasses(classify: Layer, vectors: Vectors): Promise<Int32Array> {
  if (vectors.rows === 0) return new Int32Array();
  const logits = await readVectors(() => classify(tensorOf(vectors)));
  return Int32Array.from(range(vectors.rows), (row) => {
    const own = rowOf(logits, row);
    return own.indexOf(Math.max(...own));
  });
}
