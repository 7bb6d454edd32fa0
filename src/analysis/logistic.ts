/** Logistic regression with an L2 penalty, as scikit-learn defines it: the linear probe. */
import { emptyVectors, type Vectors } from '../support/vectors.ts';
import { softmax } from './classifier.ts';
import { minimise } from './lbfgs.ts';

export interface LinearModel {
  classes: number;
  /** For each free logit, a weight for each dimension and then the bias. */
  weights: Float64Array;
}

export interface LogisticOptions {
  /** The inverse of the penalty's strength. */
  c?: number;
  iterations?: number;
  /** A model of the same shape to start from. */
  start?: LinearModel;
}

/** Of two classes, the first has its logit fixed at 0. */
const firstFreeClass = (classes: number): number => (classes === 2 ? 1 : 0);

export function fitLogistic(
  vectors: Vectors,
  labels: Int32Array,
  classes: number,
  { c = 1, iterations = 200, start }: LogisticOptions = {},
): LinearModel {
  const { rows, size, data } = vectors;
  const first = firstFreeClass(classes);
  const penalty = 1 / (c * rows);

  const objective = (weights: Float64Array): { loss: number; gradient: Float64Array } => {
    const probabilities = predictLogistic({ classes, weights }, vectors).data;
    const gradient = new Float64Array(weights.length);
    let loss = 0;
    for (let i = 0; i < rows; i++) {
      loss -= Math.log(Math.max(probabilities[i * classes + labels[i]], 1e-40)) / rows;
      for (let k = first; k < classes; k++) {
        const error = (probabilities[i * classes + k] - Number(labels[i] === k)) / rows;
        let w = (k - first) * (size + 1);
        for (let x = i * size, end = x + size; x < end; x++, w++) gradient[w] += error * data[x];
        gradient[w] += error;
      }
    }
    weights.forEach((weight, at) => {
      if (at % (size + 1) === size) return;
      loss += (penalty * weight * weight) / 2;
      gradient[at] += penalty * weight;
    });
    return { loss, gradient };
  };

  const initial = start?.weights ?? new Float64Array((classes - first) * (size + 1));
  return { classes, weights: minimise(objective, initial, iterations) };
}

/** The probability of each class: [rows, classes]. */
export function predictLogistic({ classes, weights }: LinearModel, vectors: Vectors): Vectors {
  const { rows, size, data } = vectors;
  const first = firstFreeClass(classes);
  const logits = emptyVectors(rows, classes);
  for (let i = 0; i < rows; i++) {
    for (let k = first; k < classes; k++) {
      let logit = 0;
      let w = (k - first) * (size + 1);
      for (let x = i * size, end = x + size; x < end; x++, w++) logit += weights[w] * data[x];
      logits.data[i * classes + k] = logit + weights[w];
    }
  }
  return softmax(logits);
}
