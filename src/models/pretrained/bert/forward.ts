/** BERT (Devlin et al. 2019). The fused ops bring the backward pass. */
import * as tf from '@tensorflow/tfjs';
import { attend, attentionWeights, embedding } from '../../../compute/ops/index.ts';
import { ints } from '../../layers.ts';
import { byBundle, forEachToken } from '../bundles.ts';
import type { ForwardPass } from '../family.ts';

export const forward: ForwardPass = ({ config, bundles, drop }) => {
  const { width, heads, activation } = config;
  const scale = 1 / Math.sqrt(width / heads);
  const keyCounts = bundles.map(({ lengths }) => ints(lengths));

  return {
    embed(words, weights) {
      const rowsOf = (table: string, rowAt: (position: number) => number): tf.Tensor =>
        embedding(weights.get(table), forEachToken(bundles, rowAt));
      const positions = rowsOf('position_embeddings.weight', (position) => position);
      const segments = rowsOf('token_type_embeddings.weight', () => 0);
      return drop(weights.norm('LayerNorm', tf.add(words, segments), positions));
    },

    layer(x, weights) {
      const projections = ['query', 'key', 'value'].map((name) =>
        weights.dense(`attention.self.${name}`, x),
      );
      const context = byBundle(bundles, projections, ([queries, keys, values], bundle) => {
        const lengths = keyCounts[bundle];
        const attention = attentionWeights({ queries, keys, lengths, heads, scale }); // [batch, heads, time, time]
        return attend(drop(attention), values);
      });
      const attended = drop(weights.dense('attention.output.dense', context));
      x = weights.norm('attention.output.LayerNorm', attended, x);

      const inner = weights.dense('intermediate.dense', x, activation); // [tokens, inner]
      return weights.norm('output.LayerNorm', drop(weights.dense('output.dense', inner)), x);
    },
  };
};
