/** Gathers rows of a table. An id outside the table, such as -1, gives zeros. */
import type * as tf from '@tensorflow/tfjs';
import { Op } from '../../op.ts';
import { expectShape } from '../../shapes.ts';

export interface EmbeddingInputs {
  table: tf.Tensor; // [words, size]
  ids: tf.Tensor; // int32 [...]
}

export const EMBEDDING = new Op<EmbeddingInputs>('Embedding', ({ table, ids }) => {
  const [words, size] = table.shape;
  expectShape('embedding: table', table, [words, size]);
  expectShape('embedding: ids', ids, ids.shape, 'int32');
  return [...ids.shape, size];
});

export function embedding(table: tf.Tensor, ids: tf.Tensor): tf.Tensor {
  return EMBEDDING.run({ table, ids }, null);
}
