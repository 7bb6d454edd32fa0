/** A network's vectors for any number of sentences, read back to the host. */
import * as tf from '@tensorflow/tfjs';
import type { Watch } from '../../support/progress.ts';
import { emptyVectors, rowOf, type Vectors } from '../../support/vectors.ts';
import { groupsOfLikeLength } from '../../text/batches.ts';
import type { Ids } from '../../text/vocabulary.ts';
import type { Encoded } from '../model.ts';
import type { Network } from './network.ts';

/** Tokens at once: enough to fill the machine, few enough to keep each wait short. */
export const TOKEN_BUDGET = 2048;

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
