/** The losses that attentive ADNet adds to ADNet's. */
import * as tf from '@tensorflow/tfjs';
import { unitLength } from '../../compute/ops/index.ts';
import { tabulate } from '../../models/layers.ts';
import { groupBy } from '../../support/arrays.ts';

/**
 * The motivator asks only that the style vector hold the style. This asks that it hold little else:
 * it is the share of a batch's variance that lies within styles, so shrinking gains nothing.
 */
export function focusLoss(style: tf.Tensor, styles: number[]): tf.Scalar {
  const rows = styles.length;
  const members = groupBy(styles, (own) => own);
  const lessBatchMean = tabulate(rows, rows, (i, j) => Number(i === j) - 1 / rows);
  const lessStyleMean = tabulate(
    rows,
    rows,
    (i, j) => Number(i === j) - Number(styles[i] === styles[j]) / members.get(styles[i])!.length,
  );
  const scaled = unitLength(tf.reshape(tf.matMul(lessBatchMean, style), [1, -1]));
  return tf.sum(tf.square(tf.matMul(lessStyleMean, tf.reshape(scaled, style.shape))));
}
