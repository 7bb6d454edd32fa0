/**
 * Attention, unscaled, over sentences that lie end to end with no padding. Each has a span of
 * queries and a span of keys. For gradients, the spans must cover each row exactly once.
 */
import * as tf from '@tensorflow/tfjs';
import { Op, type Tensors } from '../../op.ts';

/** Neither count may be 0. */
export type Span = [firstQuery: number, queries: number, firstKey: number, keys: number];

/** A batch's spans on the device, to be used by every layer. */
export interface Layout {
  spans: tf.Tensor; // int32 [sentences, 4]
  /** The most queries and the most keys of a sentence. */
  time: number;
  source: number;
}

/**
 * The bias is added to a score, by how far the key lies after the query, from -reach to reach; further
 * counts as that. A sentence's queries stand at the places of its last keys. It has no gradient.
 */
type Inputs = Tensors<'queries' | 'keys' | 'values' | 'spans', 'bias'>;

export interface PackedAttentionAttrs extends Omit<Layout, 'spans'> {
  heads: number;
  size: number;
  reach: number;
}

export const PACKED_ATTENTION = new Op<Inputs, PackedAttentionAttrs>(
  'packedAttention',
  ({ queries, keys, spans }, { heads, size, reach }) => ({
    queries: [queries.shape[0], heads * size],
    keys: [keys.shape[0], heads * size],
    values: keys.shape,
    spans: { int32: [spans.shape[0], 4] },
    bias: [heads, 2 * reach + 1],
    output: queries.shape,
  }),
);

export function layoutOf(spans: Span[]): Layout {
  const most = (place: number): number => Math.max(...spans.map((span) => span[place]));
  return { spans: tf.tensor2d(spans, undefined, 'int32'), time: most(1), source: most(3) };
}

export function packedAttention(
  { queries, keys, values }: Tensors<'queries' | 'keys' | 'values'>,
  { spans, time, source }: Layout,
  heads: number,
  bias: tf.Tensor | null = null,
): tf.Tensor {
  const [size, reach] = [Math.floor(queries.shape[1]! / heads), (bias?.shape[1] ?? 0) >> 1];
  const inputs = { queries, keys, values, spans, bias };
  return PACKED_ATTENTION.run(inputs, { heads, size, reach, time, source });
}
