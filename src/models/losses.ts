/** The losses that methods share. */
import * as tf from '@tensorflow/tfjs';
import { crossEntropy, linear, unitLength } from '../compute/ops/index.ts';
import { partnerOf } from './batch.ts';
import { tabulate } from './layers.ts';

/** A loss, and its weight in a sum. */
export type Term = [weight: number, loss: tf.Scalar];
/** Terms under the names by which frames record them. */
export type Losses = Record<string, Term>;

/** A term of weight 0 is left out, which saves its backward pass. */
export function weightedSum(terms: Term[]): tf.Scalar {
  const counted = terms.filter(([weight]) => weight !== 0);
  return (counted.length > 0 ? counted : terms)
    .map(([weight, loss]) => (weight === 1 ? loss : tf.mul<tf.Scalar>(loss, weight)))
    .reduce((sum, term) => tf.add(sum, term));
}

/** Low when each row of [batch, classes] logits picks its label. */
export function labelLoss(logits: tf.Tensor, labels: readonly number[]): tf.Scalar {
  const [rows, classes] = logits.shape;
  const oneHot = tabulate(rows, classes, (row, k) => Number(labels[row] === k));
  return crossEntropy(logits, oneHot);
}

/** Low when the logits favour no class. */
export function uniformLoss(logits: tf.Tensor): tf.Scalar {
  const [rows, classes] = logits.shape;
  const even = tabulate(rows, classes, () => 1 / classes);
  return crossEntropy(logits, even);
}

const RULED_OUT = -1e4;

/** InfoNCE on a paired batch of unit vectors: each row must pick its partner over its rivals. */
export function infoNce(
  unit: tf.Tensor,
  temperature: number,
  isRival: (row: number, other: number) => boolean,
): tf.Scalar {
  const [rows] = unit.shape;
  const partners = Array.from({ length: rows }, (_, row) => partnerOf(row, rows));
  const mask = tabulate(rows, rows, (i, j) => (j === partners[i] || isRival(i, j) ? 0 : RULED_OUT));
  return labelLoss(tf.add(linear(tf.mul(unit, 1 / temperature), unit, null), mask), partners);
}

const TEMPERATURE = 0.1;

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
