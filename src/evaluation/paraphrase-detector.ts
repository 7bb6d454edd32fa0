/** Paraphrase detection as SentEval does it: logistic regression on a pair's two vectors. */
import { range } from '../support/arrays.ts';
import { reportProgress, type Watch } from '../support/progress.ts';
import { Random } from '../support/random.ts';
import { emptyVectors, rowOf, selectRows, type Vectors } from '../support/vectors.ts';
import { likeliest } from '../math/classifier.ts';
import { measureFromTotals, measureShare } from '../math/intervals.ts';
import { fitLogistic, predictLogistic } from '../math/logistic.ts';
import type { DetectionScores, Detector } from './report.ts';

const C_VALUES = [0.5, 1, 2, 4, 8, 16, 32];
const FOLDS = 5;

export interface PairSet {
  features: Vectors;
  /** 1 for a paraphrase. */
  labels: Int32Array;
}

/** [2 * pairs, size], each pair's u and v in turn -> [pairs, 2 * size]: |u - v|, then u * v. */
export function pairFeatures(vectors: Vectors): Vectors {
  const { size } = vectors;
  const features = emptyVectors(vectors.rows / 2, 2 * size);
  for (let pair = 0; pair < features.rows; pair++) {
    const [u, v, out] = [
      rowOf(vectors, 2 * pair),
      rowOf(vectors, 2 * pair + 1),
      rowOf(features, pair),
    ];
    for (let j = 0; j < size; j++) {
      out[j] = Math.abs(u[j] - v[j]);
      out[size + j] = u[j] * v[j];
    }
  }
  return features;
}

/** Chooses C by cross-validated accuracy on `train`, and only then looks at `test`. */
export async function testDetector(
  train: PairSet,
  test: PairSet | null,
  watch: Watch = {},
): Promise<Detector> {
  const { features, labels } = train;
  const guesses = C_VALUES.map(() => new Int32Array(labels.length));
  for (const [fold, heldOut] of stratifiedFolds(labels).entries()) {
    await reportProgress(watch, 'Cross-validating', fold, FOLDS);
    const left = new Set(heldOut);
    const kept = range(labels.length).filter((row) => !left.has(row));
    const [fitting, checking] = [selectRows(features, kept), selectRows(features, heldOut)];
    const fittingLabels = Int32Array.from(kept, (row) => labels[row]);
    fitLogistic(fitting, fittingLabels, 2, C_VALUES).forEach((model, i) => {
      const verdicts = likeliest(predictLogistic(model, checking));
      heldOut.forEach((row, j) => (guesses[i][row] = verdicts[j]));
    });
  }

  const { c, crossValidation } = C_VALUES.map((c, i) => ({
    c,
    crossValidation: scoreGuesses(guesses[i], labels),
  })).reduce((best, next) =>
    next.crossValidation.accuracy.value > best.crossValidation.accuracy.value ? next : best,
  );
  if (!test) return { c, crossValidation, test: null };
  const [model] = fitLogistic(features, labels, 2, [c]);
  const verdicts = likeliest(predictLogistic(model, test.features));
  return { c, crossValidation, test: scoreGuesses(verdicts, test.labels) };
}

export function alwaysYes(labels: Int32Array): DetectionScores {
  return scoreGuesses(
    labels.map(() => 1),
    labels,
  );
}

function stratifiedFolds(labels: Int32Array): number[][] {
  const rows = new Random(0, 'folds')
    .shuffle(range(labels.length))
    .sort((a, b) => labels[a] - labels[b]);
  return range(FOLDS).map((fold) => rows.filter((_, i) => i % FOLDS === fold));
}

function scoreGuesses(guesses: Int32Array, labels: Int32Array): DetectionScores {
  return {
    accuracy: measureShare(labels.map((label, i) => Number(guesses[i] === label))),
    f1: measureFromTotals(
      Array.from(labels, (label, i) => [guesses[i] * label, guesses[i] + label]),
      ([agreed, named]) => (named === 0 ? 0 : (2 * agreed) / named),
    ),
  };
}
