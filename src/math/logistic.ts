/** Logistic regression with an L2 penalty, as scikit-learn defines it: the linear probe. */
import { chunked } from '../support/arrays.ts';
import { emptyVectors, type Vectors } from '../support/vectors.ts';
import { softmax, withOnes } from './classifier.ts';
import { minimise, type Objective } from './lbfgs.ts';
import { choleskySolver, transpose } from './matrix.ts';
import { Block, withBlocks } from './simd/blocks.ts';

const MOST_ITERATIONS = 200;

export interface LinearModel {
  classes: number;
  /** For each free logit, a weight for each dimension and then the bias. */
  weights: Float64Array;
}

/** Of two classes, the first has its logit fixed at 0. */
const firstFreeClass = (classes: number): number => (classes === 2 ? 1 : 0);

/** A model for each of `cValues`, the inverses of the penalty's strength. */
export function fitLogistic(
  vectors: Vectors,
  labels: Int32Array,
  classes: number,
  cValues: readonly number[] = [1],
): LinearModel[] {
  const inputs = withOnes(vectors);
  const { rows, size } = inputs;
  const first = firstFreeClass(classes);

  return withBlocks(() => {
    const [byRow, byColumn] = [Block.of(inputs), Block.of(transpose(inputs))];

    const objective =
      (c: number): Objective =>
      (weights) =>
        withBlocks(() => {
          const probabilities = predict({ classes, weights }, byColumn).data;
          const errors = new Block(classes - first, rows);
          const { data, width } = errors;
          let loss = 0;
          for (let i = 0; i < rows; i++) {
            loss -= Math.log(Math.max(probabilities[i * classes + labels[i]], 1e-40));
            for (let k = first; k < classes; k++) {
              data[(k - first) * width + i] =
                probabilities[i * classes + k] - Number(labels[i] === k);
            }
          }
          const gradient = Float64Array.from(errors.times(byRow).toVectors().data);
          weights.forEach((weight, at) => {
            const penalised = at % size === size - 1 ? 0 : weight / c;
            loss += (penalised * weight) / 2;
            gradient[at] = (gradient[at] + penalised) / rows;
          });
          return { loss: loss / rows, gradient };
        });

    // The loss curves about a quarter as much as squared error does. Knowing so saves most of the
    // iterations, since style often hides in the directions of least variance.
    const solve = choleskySolver(byRow.transposedTimes(byRow).toVectors(), 4);
    const precondition = (gradient: Float64Array): Float64Array =>
      Float64Array.from(
        chunked([...gradient], size).flatMap((part) => [...solve(Float64Array.from(part))]),
        (x) => 4 * rows * x,
      );

    let weights: Float64Array = new Float64Array((classes - first) * size);
    return cValues.map((c) => {
      weights = minimise(objective(c), precondition, weights, MOST_ITERATIONS);
      return { classes, weights };
    });
  });
}

/** The probability of each class: [rows, classes]. */
export function predictLogistic(model: LinearModel, vectors: Vectors): Vectors {
  return withBlocks(() => predict(model, Block.of(transpose(withOnes(vectors)))));
}

function predict({ classes, weights }: LinearModel, byColumn: Block): Vectors {
  const first = firstFreeClass(classes);
  const matrix = { rows: classes - first, size: byColumn.rows, data: Float32Array.from(weights) };
  const logits = emptyVectors(classes, byColumn.size);
  logits.data.set(Block.of(matrix).times(byColumn).toVectors().data, first * logits.size);
  return softmax(transpose(logits));
}
