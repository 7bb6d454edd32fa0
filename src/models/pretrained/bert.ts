/** BERT (Devlin et al. 2019), for one sentence a row. The fused ops bring the backward pass. */
import * as tf from '@tensorflow/tfjs';
import { attend, attentionWeights, embedding } from '../../compute/ops/index.ts';
import { tabulate } from '../layers.ts';
import type { Architecture } from './architecture.ts';

export const bert: Architecture = ({ config, lengths, time, drop }) => {
  const { width, heads, activation } = config;
  const keyCounts = tf.tensor1d([...lengths], 'int32');

  return {
    embed(words, weights) {
      const rowsOf = (table: string, rowAt: (position: number) => number): tf.Tensor =>
        embedding(
          weights.get(table),
          tabulate(lengths.length, time, (_, position) => rowAt(position), 'int32'),
        );
      const positions = rowsOf('position_embeddings.weight', (position) => position);
      const segments = rowsOf('token_type_embeddings.weight', () => 0);
      return drop(weights.norm('LayerNorm', tf.add(words, segments), positions));
    },

    layer(x, weights) {
      const attention = attentionWeights({
        queries: weights.dense('attention.self.query', x),
        keys: weights.dense('attention.self.key', x),
        lengths: keyCounts,
        heads,
        scale: 1 / Math.sqrt(width / heads),
      }); // [batch, heads, time, time]
      const context = attend(drop(attention), weights.dense('attention.self.value', x));
      const attended = drop(weights.dense('attention.output.dense', context));
      x = weights.norm('attention.output.LayerNorm', attended, x);

      const inner = weights.dense('intermediate.dense', x, activation); // [batch, time, inner]
      return weights.norm('output.LayerNorm', drop(weights.dense('output.dense', inner)), x);
    },
  };
};
