/** New classifiers that read the style from frozen vectors. */
import { likeliest, standardiser } from '../math/classifier.ts';
import { measureAccuracy, measureBalancedAccuracy, type Estimate } from '../math/intervals.ts';
import { fitLogistic, predictLogistic } from '../math/logistic.ts';
import { probeWithMlp, type MlpOptions } from '../math/mlp.ts';
import { groupBy, range, tally } from '../support/arrays.ts';
import { emptyVectors, selectRows, type Vectors } from '../support/vectors.ts';
import type { Labels, SpaceVectors } from './encodings.ts';
import { strongestProbe, type Probes } from './frame.ts';

const FOLDS = 3;
const FEWEST_TO_CROSS_VALIDATE = 30;

/** Each probe's probability of each style, for the held-out sentences. */
export type Guesses = Record<keyof Probes, Vectors>;

export const heldOutStyles = (labels: Labels): Int32Array =>
  Int32Array.from(labels.heldOut, ({ style }) => style);

/** `styles` are those of the fitting sentences. */
export function probe(
  space: SpaceVectors,
  styles: Int32Array,
  styleCount: number,
  mlp: MlpOptions,
): Guesses {
  const [fitting, heldOut] = [space.fitting, space.heldOut].map(standardiser(space.fitting));
  const [model] = fitLogistic(fitting, styles, styleCount);
  return {
    linearProbe: predictLogistic(model, heldOut),
    mlpProbe: probeWithMlp({ fitting, heldOut }, styles, styleCount, mlp),
  };
}

export function measureProbes(guesses: Guesses, labels: Labels): Probes {
  const styles = heldOutStyles(labels);
  return {
    linearProbe: measureAccuracy(likeliest(guesses.linearProbe), styles),
    mlpProbe: measureAccuracy(likeliest(guesses.mlpProbe), styles),
  };
}

/** The stronger probe, had it taken all styles to be equally common, as a mean over styles. */
export function balancedProbe(guesses: Guesses, labels: Labels): Estimate {
  const counts = tally(labels.fitting);
  const measure = ({ rows, size, data }: Vectors): Estimate => {
    const evened = data.map((share, at) => share / (counts.get(at % size) ?? Infinity));
    return measureBalancedAccuracy(likeliest({ rows, size, data: evened }), heldOutStyles(labels));
  };
  return strongestProbe({
    linearProbe: measure(guesses.linearProbe),
    mlpProbe: measure(guesses.mlpProbe),
  });
}

/** Each third of the held-out sentences is scored by probes fitted on the other two. */
export function crossValidateProbes(
  vectors: Vectors,
  labels: Labels,
  mlp: MlpOptions,
): Probes | null {
  const { rows } = vectors;
  const { styleCount } = labels;
  if (rows < FEWEST_TO_CROSS_VALIDATE) return null;
  const styles = heldOutStyles(labels);
  const folds = new Int32Array(rows);
  labels.heldOut.forEach(({ partner }, row) => {
    const followsPartner = row > 0 && partner !== null && labels.heldOut[row - 1].partner === row;
    folds[row] = followsPartner ? folds[row - 1] : Math.floor((FOLDS * row) / rows);
  });
  const all = {
    linearProbe: emptyVectors(rows, styleCount),
    mlpProbe: emptyVectors(rows, styleCount),
  };
  for (const [fold, scored] of groupBy(range(rows), (row) => folds[row])) {
    const others = range(rows).filter((row) => folds[row] !== fold);
    const { linearProbe, mlpProbe } = probe(
      { fitting: selectRows(vectors, others), heldOut: selectRows(vectors, scored) },
      Int32Array.from(others, (row) => styles[row]),
      styleCount,
      mlp,
    );
    all.linearProbe.data.set(linearProbe.data, scored[0] * styleCount);
    all.mlpProbe.data.set(mlpProbe.data, scored[0] * styleCount);
  }
  return measureProbes(all, labels);
}
