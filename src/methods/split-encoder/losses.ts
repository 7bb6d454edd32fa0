/** The losses of the thesis's sections 3.1 to 3.3, twice: as printed, and with a floor under each. */
import * as tf from '@tensorflow/tfjs';
import { linear } from '../../compute/ops/index.ts';
import { partnerOf, type Batch } from '../../models/batch.ts';
import { tabulate } from '../../models/layers.ts';
import { infoNce, labelLoss, uniformLoss } from '../../models/losses.ts';
import { range, tally } from '../../support/arrays.ts';
import type { Random } from '../../support/random.ts';
import type { SplitSettings } from './settings.ts';

export interface Objective {
  /** What L_dis asks of the discriminator's logits for the content half. */
  hiding(logits: tf.Tensor, styles: readonly number[]): tf.Scalar;
  /** What it costs for two style vectors of different styles to be this far apart, squared. */
  repulsion(squaredDistances: tf.Tensor): tf.Tensor;
  /** L_neg(c). */
  contentNegatives(content: tf.Tensor, negatives: number[][]): tf.Scalar;
}

/** The guard on the literal losses: a term stops growing here, long after it has done its work. */
const RUNAWAY = 1e4;
const reward = (x: tf.Tensor): tf.Tensor => tf.neg(tf.minimum(x, RUNAWAY));

const literal: Objective = {
  // Equation 3.6.
  hiding: (logits, styles) => reward(labelLoss(logits, styles)) as tf.Scalar,
  // Equations 3.7 and 3.10.
  repulsion: reward,
  // Equation 3.8.
  contentNegatives: (content, negatives) => meanOver(negatives, reward(squaredDistances(content))),
};

/** Styles that are this far apart are apart enough. */
const MARGIN = 2;
const TEMPERATURE = 0.14;

const bounded: Objective = {
  // A discriminator that is always wrong knows the style as well as one that is always right.
  hiding: uniformLoss,
  repulsion(squared) {
    // The root has no gradient at 0, and rounding can take a square below it.
    const distance = tf.sqrt(tf.maximum(squared, 1e-4));
    return tf.square(tf.relu(tf.sub(MARGIN, distance)));
  },
  // Content has unit length here. The partner must be nearer than any negative.
  contentNegatives(content, negatives) {
    const rivals = negatives.map((others) => new Set(others));
    return infoNce(content, TEMPERATURE, (row, other) => rivals[row].has(other));
  },
};

export const OBJECTIVES = { literal, bounded };

/** L_sim, equation 3.7: partners are near in content and far in style. */
export function similarity(objective: Objective, style: tf.Tensor, content: tf.Tensor): tf.Scalar {
  const fromPartner = (x: tf.Tensor): tf.Tensor => tf.sum(tf.square(lessPartner(x)), 1);
  return tf.mean(tf.add(fromPartner(content), objective.repulsion(fromPartner(style))));
}

/** L_neg(s), equations 3.9 and 3.10: sentences of one style are near in style, and others far. */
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

/** Suits content of unit length, where partners lie about 0.5 apart, squared, and strangers 2. */
const BANDWIDTH = 0.4;

/**
 * Ours: the squared maximum mean discrepancy between each style's content and its partners'. It is
 * the style gap among a Gaussian kernel's features, so it sees what only an MLP probe could read.
 */
export function discrepancy(content: tf.Tensor, styles: readonly number[]): tf.Scalar {
  const rows = styles.length;
  const counts = tally(styles);
  const shares = styles.map((style) => {
    const count = counts.get(style)!;
    return 1 / (counts.size * count * (count - 1));
  });
  // A pair against itself would only draw partners together, which `similarity` does.
  const share = (i: number, j: number): number =>
    i !== j && styles[i] === styles[j] ? shares[i] : 0;
  const weights = tabulate(rows, rows, (i, j) => {
    const [p, q] = [partnerOf(i, rows), partnerOf(j, rows)];
    return share(i, j) - share(i, q) - share(p, j) + share(p, q);
  });
  return tf.sum(tf.mul(tf.exp(tf.mul(squaredDistances(content), -1 / BANDWIDTH)), weights));
}

/** Each row minus its partner's. */
function lessPartner(x: tf.Tensor): tf.Tensor {
  const [rows] = x.shape;
  const signs = tabulate(rows, rows, (i, j) => Number(j === i) - Number(j === partnerOf(i, rows)));
  return tf.matMul(signs, x as tf.Tensor2D);
}

/** [rows, size] -> [rows, rows] */
function squaredDistances(x: tf.Tensor): tf.Tensor {
  const squares = tf.sum(tf.square(x), 1);
  const sums = tf.add(tf.reshape(squares, [-1, 1]), tf.reshape(squares, [1, -1]));
  return tf.sub(sums, tf.mul(linear(x, x, null), 2));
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

/**
 * Section 3.3: for each sentence, the rows of the batch that it is set against. They are never itself
 * or its partner, and in content no near-paraphrase either.
 */
export function chooseNegatives(
  { sentences }: Batch,
  { negatives, paraphraseOverlap }: SplitSettings,
  random: Random,
): { style: number[][]; content: number[][] } {
  const rows = range(sentences.length);
  const style = rows.map((row) => {
    const others = rows.filter((other) => other !== row && other !== partnerOf(row, rows.length));
    return negatives > 0 ? random.sample(others, negatives) : others;
  });
  if (paraphraseOverlap === 0) return { style, content: style };
  const alike = likeness(sentences, paraphraseOverlap);
  return { style, content: style.map((others, row) => others.filter((j) => !alike(row, j))) };
}

/**
 * Two pairs count as near-paraphrases if a side of one shares enough tokens with a side of the other.
 * That also catches "Ay, sir." and "Yes, sir." when each has the other's wording for its partner.
 */
function likeness(
  sentences: Batch['sentences'],
  threshold: number,
): (a: number, b: number) => boolean {
  // Every sentence has two markers, such as [CLS] and [SEP], which are no sign of likeness.
  const MARKERS = 2;
  const sets = sentences.map((ids) => new Set(ids));
  const lists = sets.map((set) => [...set]);
  const close = sets.map((set) =>
    lists.map((other) => {
      let shared = 0;
      for (const token of other) if (set.has(token)) shared++;
      return shared - MARKERS >= threshold * (set.size + other.length - shared - MARKERS);
    }),
  );
  const partner = (row: number): number => partnerOf(row, sentences.length);
  return (a, b) => [a, partner(a)].some((i) => close[i][b] || close[i][partner(b)]);
}
