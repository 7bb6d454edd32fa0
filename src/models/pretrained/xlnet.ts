/**
 * XLNet (Yang et al. 2019), for one sentence a row. Encoding needs only its content stream.
 * No position is added to a word. Instead, each attention score is the sum of three terms:
 * for the key's content, for its distance from the query, and for whether they share a segment.
 */
import * as tf from '@tensorflow/tfjs';
import { attend, attentionWeights, linear } from '../../compute/ops/index.ts';
import { tabulate } from '../layers.ts';
import type { Architecture, Pass } from './architecture.ts';

export const xlnet: Architecture = (pass) => {
  const { config, lengths, time, drop } = pass;
  const { width, heads, activation } = config;
  const batch = lengths.length;
  const scale = 1 / Math.sqrt(width / heads);
  const keyCounts = tf.tensor1d([...lengths], 'int32');
  const distances = drop(sinusoids(pass)); // [2 * time, width]
  const crossing = crossesSegments(pass); // [batch, 1, time, time]

  /** Each head's own dot products: [batch, time, width], [n, width] -> [batch, heads, time, n]. */
  function scores(queries: tf.Tensor, keys: tf.Tensor): tf.Tensor {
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
      const plainQueries = project('q', x);
      const queries = (bias: string): tf.Tensor => tf.add(plainQueries, matrix(bias));

      const byDistance = alignWithKeys(scores(queries('r_r_bias'), project('r', distances)));
      // Softmax ignores what all of a query's scores share, so only the difference counts.
      const [same, other] = tf.split(matrix('seg_embed'), 2);
      const bySegment = tf.mul(scores(queries('r_s_bias'), tf.sub(other, same)), crossing);
      const attention = attentionWeights({
        queries: queries('r_w_bias'),
        keys: project('k', x),
        bias: tf.mul(tf.add(byDistance, bySegment), scale),
        lengths: keyCounts,
        heads,
        scale,
      }); // [batch, heads, time, time]
      const context = attend(drop(attention), project('v', x));
      x = weights.norm('rel_attn.layer_norm', drop(linear(context, matrix('o'), null)), x);

      const inner = drop(weights.dense('ff.layer_1', x, activation)); // [batch, time, inner]
      return weights.norm('ff.layer_norm', drop(weights.dense('ff.layer_2', inner)), x);
    },
  };
};

/** A row for each distance from `time` down to `1 - time`: all the sines, then all the cosines. */
function sinusoids({ config: { width, maxDistance = Infinity }, time }: Pass): tf.Tensor {
  const half = width / 2;
  return tabulate(2 * time, width, (row, column) => {
    const distance = Math.max(-maxDistance, Math.min(time - row, maxDistance));
    const angle = distance / 10_000 ** ((column % half) / half);
    return column < half ? Math.sin(angle) : Math.cos(angle);
  });
}

/** 1 where just one of query and key is the closing `<cls>`, which is a segment of its own. */
function crossesSegments({ lengths, time }: Pass): tf.Tensor {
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
