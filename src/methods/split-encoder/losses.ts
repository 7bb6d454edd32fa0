/**
 * The losses of the thesis's chapter 3, twice: as it prints them, and with a floor under each.
 * Rows 2i and 2i + 1 of a batch are partners.
 */
import * as tf from '@tensorflow/tfjs';
import { crossEntropy, linear } from '../../compute/ops/index.ts';
import { tabulate } from '../../models/layers.ts';
import { partnerOf } from './pairs.ts';

export interface Objective {
  /** What L_dis asks of the discriminator's logits for the content half. */
  hiding(logits: tf.Tensor, labels: tf.Tensor): tf.Scalar;
  /** What it costs for two style vectors of different styles to be this far apart, squared. */
  repulsion(squaredDistances: tf.Tensor): tf.Tensor;
  contentNegatives(content: tf.Tensor, negatives: number[][]): tf.Scalar;
}

/** The guard on the literal losses: a term stops growing here, long after it has done its work. */
const RUNAWAY = 1e4;
const reward = (x: tf.Tensor): tf.Tensor => tf.neg(tf.minimum(x, RUNAWAY));

const literal: Objective = {
  // Equation 3.6.
  hiding: (logits, labels) => reward(crossEntropy(logits, labels)) as tf.Scalar,
  // Equations 3.7 and 3.10.
  repulsion: reward,
  // Equation 3.8.
  contentNegatives: (content, negatives) => meanOver(negatives, reward(squaredDistances(content))),
};

/** Styles that are this far apart are apart enough. */
const MARGIN = 2;
const TEMPERATURE = 0.14;
const MASKED = -1e4;

const bounded: Objective = {
  // A discriminator that is always wrong knows the style as well as one that is always right.
  hiding: (logits) => crossEntropy(logits, tf.fill(logits.shape, 1 / logits.shape[1]!)),
  repulsion(squared) {
    // The root has no gradient at 0, and rounding can take a square below it.
    const distance = tf.sqrt(tf.maximum(squared, 1e-4));
    return tf.square(tf.relu(tf.sub(MARGIN, distance)));
  },
  // Content has unit length here. The partner must be nearer than any negative.
  contentNegatives(content, negatives) {
    const rows = negatives.length;
    const rivals = negatives.map((others, row) => new Set([partnerOf(row), ...others]));
    const mask = tabulate(rows, rows, (i, j) => (rivals[i].has(j) ? 0 : MASKED));
    const logits = tf.add(tf.mul(dotProducts(content), 1 / TEMPERATURE), mask);
    return crossEntropy(
      logits,
      tabulate(rows, rows, (i, j) => Number(j === partnerOf(i))),
    );
  },
};

export const OBJECTIVES = { literal, bounded };

/** Equation 3.7: partners are near in content and far in style. */
export function similarity(objective: Objective, style: tf.Tensor, content: tf.Tensor): tf.Scalar {
  const fromPartner = (x: tf.Tensor): tf.Tensor => tf.sum(tf.square(lessPartner(x)), 1);
  return tf.mean(tf.add(fromPartner(content), objective.repulsion(fromPartner(style))));
}

/** Equations 3.9 and 3.10: sentences of one style are near in style, and others far. */
export function styleNegatives(
  objective: Objective,
  style: tf.Tensor,
  styles: readonly number[],
  negatives: number[][],
): tf.Scalar {
  const rows = styles.length;
  const distances = squaredDistances(style);
  const same = tabulate(rows, rows, (i, j) => Number(styles[i] === styles[j]));
  const other = tabulate(rows, rows, (i, j) => Number(styles[i] !== styles[j]));
  const costs = tf.add(tf.mul(same, distances), tf.mul(other, objective.repulsion(distances)));
  return meanOver(negatives, costs);
}

/**
 * Ours: how far each style's content lies from its partners', on average. A linear probe needs
 * that gap, however small it is beside the distances that `similarity` sees.
 */
export function styleGap(content: tf.Tensor, styles: readonly number[]): tf.Scalar {
  const present = [...new Set(styles)];
  const counts = present.map((style) => styles.filter((own) => own === style).length);
  const averaging = tabulate(
    present.length,
    styles.length,
    (k, row) => Number(styles[row] === present[k]) / counts[k],
  );
  return tf.mean(tf.sum(tf.square(tf.matMul(averaging, lessPartner(content) as tf.Tensor2D)), 1));
}

/** Each row minus its partner's. */
function lessPartner(x: tf.Tensor): tf.Tensor {
  const [rows] = x.shape;
  const signs = tabulate(rows, rows, (i, j) => Number(j === i) - Number(j === partnerOf(i)));
  return tf.matMul(signs, x as tf.Tensor2D);
}

/** [rows, size] -> [rows, rows] */
function dotProducts(x: tf.Tensor): tf.Tensor {
  return linear(x, x, null);
}

function squaredDistances(x: tf.Tensor): tf.Tensor {
  const squares = tf.sum(tf.square(x), 1);
  const sums = tf.add(tf.reshape(squares, [-1, 1]), tf.reshape(squares, [1, -1]));
  return tf.sub(sums, tf.mul(dotProducts(x), 2));
}

/** The mean over rows of the mean of each row's costs at its negatives. */
function meanOver(negatives: number[][], costs: tf.Tensor): tf.Scalar {
  const rows = negatives.length;
  const weights = new Float32Array(rows * rows);
  negatives.forEach((others, row) => {
    for (const other of others) weights[row * rows + other] = 1 / (rows * others.length);
  });
  return tf.sum(tf.mul(costs, tf.tensor2d(weights, [rows, rows])));
}
