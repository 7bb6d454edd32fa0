/** Gathers rows of a table. An id outside the table, such as -1, gives zeros. */
import type * as tf from '@tensorflow/tfjs';
import { Op, type Tensors } from '../../op.ts';

export const EMBEDDING = new Op<Tensors<'table' | 'ids'>>('embedding', ({ table, ids }) => {
  const [words, size] = table.shape;
  return { table: [words, size], ids: { int32: ids.shape }, output: [...ids.shape, size] };
});

export function embedding(table: tf.Tensor, ids: tf.Tensor): tf.Tensor {
  return EMBEDDING.run({ table, ids }, null);
}
