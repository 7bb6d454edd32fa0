/** The losses that attentive ADNet adds to ADNet's. */
import * as tf from '@tensorflow/tfjs';
import { unitLength } from '../../compute/ops/index.ts';
import { partnerOf } from '../../models/batch.ts';
import { tabulate } from '../../models/layers.ts';
import { infoNce } from '../../models/losses.ts';
import { groupBy } from '../../support/arrays.ts';

const TEMPERATURE = 0.1;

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

/** By cosine, each sentence must pick its partner out of the other half of the batch. */
export function contrastLoss(content: tf.Tensor): tf.Scalar {
  const half = content.shape[0] / 2;
  return infoNce(unitLength(content), TEMPERATURE, (row, other) => row < half !== other < half);
}

/** The squared distance between partners. Centred and of unit length, so shrinking gains nothing. */
export function distanceLoss(content: tf.Tensor): tf.Scalar {
  const rows = content.shape[0];
  const unit = unitLength(tf.sub(content, tf.mean(content, 0)));
  const subtract = tabulate(
    rows / 2,
    rows,
    (i, j) => Number(j === i) - Number(j === partnerOf(i, rows)),
  );
  return tf.mul(tf.sum(tf.square(tf.matMul(subtract, unit))), 2 / rows);
}
