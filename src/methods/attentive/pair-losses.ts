/** Losses on a batch whose second half holds the partners of its first. */
import * as tf from '@tensorflow/tfjs';
import { crossEntropy, linear, unitLength } from '../../compute/ops/index.ts';
import { tabulate } from '../../models/layers.ts';

const TEMPERATURE = 0.1;
const RULED_OUT = -1e4;

export function partnerOf(row: number, rows: number): number {
  return (row + rows / 2) % rows;
}

/** Symmetric InfoNCE: by cosine, each sentence must pick its partner out of the other half. */
export function contrastLoss(content: tf.Tensor): tf.Scalar {
  const rows = content.shape[0];
  const unit = unitLength(content);
  const ownHalf = tabulate(rows, rows, (i, j) => (i < rows / 2 === j < rows / 2 ? RULED_OUT : 0));
  const logits = tf.add(linear(tf.mul(unit, 1 / TEMPERATURE), unit, null), ownHalf);
  return crossEntropy(
    logits,
    tabulate(rows, rows, (i, j) => Number(j === partnerOf(i, rows))),
  );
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
