/**
 * XLNet (Yang et al. 2019). Encoding needs only its content stream.
 * No position is added to a word. Instead, each attention score is the sum of three terms:
 * for the key's content, for its distance from the query, and for whether they share a segment.
 */
import * as tf from '@tensorflow/tfjs';
import { attend, attentionWeights, linear } from '../../../compute/ops/index.ts';
import { ints, tabulate } from '../../layers.ts';
import { byBundle, type Bundle } from '../bundles.ts';
import type { EncoderConfig, ForwardPass } from '../family.ts';

export const forward: ForwardPass = ({ config, bundles, drop }) => {
  const { width, heads, activation } = config;
  const scale = 1 / Math.sqrt(width / heads);
  const longest = Math.max(...bundles.map(({ time }) => time));
  const distances = drop(sinusoids(config, longest)); // [2 * longest, width]
  const keyCounts = bundles.map(({ lengths }) => ints(lengths));
  const crossings = bundles.map(crossesSegments); // [batch, 1, time, time]

  /** Each head's own dot products: [batch, time, width], [n, width] -> [batch, heads, time, n]. */
  function scores(queries: tf.Tensor, keys: tf.Tensor): tf.Tensor {
    const [batch, time] = queries.shape;
    const keysByHead = tf.split(keys, heads, 1);
    const byHead = tf
      .split(queries, heads, 2)
      .map((own, head) => tf.reshape(linear(own, keysByHead[head], null), [batch, 1, time, -1]));
    return tf.concat(byHead, 1);
  }

  return {
    embed: drop,

    layer(x, weights) {
      const matrix = (name: string): tf.Tensor =>
        tf.reshape(weights.get(`rel_attn.${name}`), [-1, width]);
      // XLNet stores these [in, out].
      const project = (name: string, input: tf.Tensor): tf.Tensor =>
        linear(input, tf.transpose(matrix(name)), null);
      const projections = ['q', 'k', 'v'].map((name) => project(name, x));
      const distanceKeys = project('r', distances);
      // Softmax ignores what all of a query's scores share, so only the difference counts.
      const [same, other] = tf.split(matrix('seg_embed'), 2);
      const segmentKey = tf.sub(other, same);

      const context = byBundle(bundles, projections, ([plainQueries, keys, values], bundle) => {
        const { time } = bundles[bundle];
        const queries = (bias: string): tf.Tensor => tf.add(plainQueries, matrix(bias));
        const inReach = tf.slice(distanceKeys, longest - time, 2 * time);
        const byDistance = alignWithKeys(scores(queries('r_r_bias'), inReach));
        const bySegment = tf.mul(scores(queries('r_s_bias'), segmentKey), crossings[bundle]);
        const attention = attentionWeights({
          queries: queries('r_w_bias'),
          keys,
          bias: tf.mul(tf.add(byDistance, bySegment), scale),
          lengths: keyCounts[bundle],
          heads,
          scale,
        }); // [batch, heads, time, time]
        return attend(drop(attention), values);
      });
      x = weights.norm('rel_attn.layer_norm', drop(linear(context, matrix('o'), null)), x);

      const inner = drop(weights.dense('ff.layer_1', x, activation)); // [tokens, inner]
      return weights.norm('ff.layer_norm', drop(weights.dense('ff.layer_2', inner)), x);
    },
  };
};

/** A row for each distance from `time` down to `1 - time`: all the sines, then all the cosines. */
function sinusoids({ width, maxDistance = Infinity }: EncoderConfig, time: number): tf.Tensor {
  const half = width / 2;
  return tabulate(2 * time, width, (row, column) => {
    const distance = Math.max(-maxDistance, Math.min(time - row, maxDistance));
    const angle = distance / 10_000 ** ((column % half) / half);
    return column < half ? Math.sin(angle) : Math.cos(angle);
  });
}

/** 1 where just one of query and key is the closing `<cls>`, which is a segment of its own. */
function crossesSegments({ lengths, time }: Bundle): tf.Tensor {
  const crossing = tabulate(lengths.length * time, time, (row, key) => {
    const last = lengths[Math.floor(row / time)] - 1;
    return Number((row % time === last) !== (key === last));
  });
  return tf.reshape(crossing, [lengths.length, 1, time, time]);
}

/**
 * Scores by distance -> scores by key: [batch, heads, time, 2 * time] -> [batch, heads, time, time].
 * Reading the same numbers in rows that are one shorter moves each row one place to the right.
 */
function alignWithKeys(byDistance: tf.Tensor): tf.Tensor {
  const [batch, heads, time] = byDistance.shape;
  const flat = tf.slice(tf.reshape(byDistance, [batch * heads, -1]), [0, time]);
  const shifted = tf.reshape(flat, [batch, heads, time, 2 * time - 1]);
  return tf.slice(shifted, [0, 0, 0, 0], [batch, heads, time, time]);
}
