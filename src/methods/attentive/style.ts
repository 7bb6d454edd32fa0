/** The style path: how the vector is read from a sentence, what it is to hold, and who is given it. */
import * as tf from '@tensorflow/tfjs';
import { unitLength } from '../../compute/ops/index.ts';
import { dense, pool, tabulate } from '../../models/layers.ts';
import { constant } from '../../models/parameters.ts';
import type { Blueprint } from '../../models/recurrent/network.ts';
import type { Embedded } from '../../models/recurrent/words.ts';
import { groupBy, range } from '../../support/arrays.ts';
import type { Random } from '../../support/random.ts';
import type { AttentiveSettings } from './settings.ts';

/** A whole style is the mean of this many sentences, which leaves no room for content. */
const STYLE_SAMPLE = 10;
/** The noise on a sentence's own vector drowns the fine detail in which its content could hide. */
const OWN_STYLE_NOISE = 0.3;
/** log(mean(exp(k x))) / k nears the maximum as k grows, and needs no kernel of its own. */
const SHARPNESS = 12;

export interface Reading extends Embedded {
  forward: tf.Tensor; // [batch, time, hidden / 2]
  backward: tf.Tensor;
}

/** A reading -> [batch, style] */
export function styleReader({
  settings,
  parameters,
}: Blueprint<AttentiveSettings>): (reading: Reading) => tf.Tensor {
  const { embeddingSize, hiddenSize, styleSize } = settings;
  if (!settings.styleOfWords) {
    const head = dense(parameters, 'encoder.style', [hiddenSize, styleSize], 'tanh');
    return ({ forward, backward, lengths }) =>
      head(tf.concat([pool(forward, lengths, 'last'), pool(backward, lengths, 'first')], 1));
  }
  // Each number starts low, and waits for a word to raise it.
  const inputs = hiddenSize + embeddingSize;
  const head = dense(parameters, 'encoder.style', [inputs, styleSize], 'tanh', {
    bias: constant(-1),
  });
  return ({ forward, backward, vectors, lengths }) => {
    const marks = head(tf.concat([forward, backward, vectors], 2)); // [batch, time, style]
    return tf.div(tf.log(pool(tf.exp(tf.mul(marks, SHARPNESS)), lengths, 'mean')), SHARPNESS);
  };
}

/** For each row, its target's own vector with noise, or the mean of a few of its target's style. */
export function stylesToWrite(
  style: tf.Tensor,
  styles: number[],
  targets: number[],
  ownShare: number,
  random: Random,
): tf.Tensor {
  const [rows, size] = style.shape;
  const rowsOfStyle = groupBy(range(rows), (row) => styles[row]);
  const isOwn = targets.map(() => ownShare > 0 && random.uniform() < ownShare);
  const shares = new Float32Array(rows * rows);
  targets.forEach((target, row) => {
    const alike = rowsOfStyle.get(styles[target])!;
    const sample = isOwn[row] ? [target] : random.sample(alike, STYLE_SAMPLE);
    for (const other of sample) shares[row * rows + other] = 1 / sample.length;
  });
  const means = tf.matMul(tf.tensor2d(shares, [rows, rows]), style);
  if (ownShare === 0) return means;
  const noise = tabulate(rows, size, (row) => (isOwn[row] ? OWN_STYLE_NOISE * random.normal() : 0));
  return tf.add(means, noise);
}

/**
 * The motivator asks only that the style vector hold the style. This asks that it hold little else:
 * it is the share of a batch's variance that lies within styles, so shrinking gains nothing.
 */
export function focusLoss(style: tf.Tensor, styles: number[]): tf.Scalar {
  const rows = styles.length;
  const members = groupBy(styles, (own) => own);
  const lessBatchMean = tabulate(rows, rows, (i, j) => Number(i === j) - 1 / rows);
  const shares = styles.map((own) => 1 / members.get(own)!.length);
  const lessStyleMean = tabulate(
    rows,
    rows,
    (i, j) => (i === j ? 1 : 0) - (styles[i] === styles[j] ? shares[i] : 0),
  );
  const scaled = unitLength(tf.reshape(tf.matMul(lessBatchMean, style), [1, -1]));
  return tf.sum(tf.square(tf.matMul(lessStyleMean, tf.reshape(scaled, style.shape))));
}
