/** Scores both spaces: what can be read from each, by whom. */
import { groupBy, range } from '../support/arrays.ts';
import { selectRows, type Vectors } from '../support/vectors.ts';
import { kMeans, measureVMeasure, vMeasure } from '../math/clustering.ts';
import { likeliest, standardiser } from '../math/classifier.ts';
import { fitErasure } from '../math/erasure.ts';
import type { Encodings, Labels, SpaceVectors } from './encodings.ts';
import type { Probes, Scores, SpaceScores } from './frame.ts';
import { measureAccuracy, resample, resampleMean, type Resampled } from '../math/intervals.ts';
import { fitLogistic, predictLogistic } from '../math/logistic.ts';
import { spread } from '../math/matrix.ts';
import { probeWithMlp, type MlpOptions } from '../math/mlp.ts';
import { measureRetrieval } from '../math/retrieval.ts';

const FOLDS = 3;
const FEWEST_TO_CROSS_VALIDATE = 30;

/** How hard the MLP probe and k-means try. */
export interface Effort {
  restarts: number;
  mlp: MlpOptions;
}

export const FULL_EFFORT: Effort = {
  restarts: 10,
  mlp: { hiddenSize: 100, learningRate: 3e-3, epochs: 60, patience: 8 },
};

/** For frames, which share the processor with training. */
export const LIVE_EFFORT: Effort = {
  restarts: 2,
  mlp: { hiddenSize: 31, learningRate: 1e-2, epochs: 12, patience: 4 },
};

export interface ScoredSpace {
  scores: SpaceScores;
  /** The probability that the linear probe gives to each held-out sentence's true style. */
  confidence: Float32Array;
  resample(): Record<string, Resampled>;
}

interface ScoredSpaces {
  scores: Scores;
  style: ScoredSpace | null;
  content: ScoredSpace;
}

const heldOutStyles = (labels: Labels): Int32Array =>
  Int32Array.from(labels.heldOut, ({ style }) => style);

export function scoreSpaces(encodings: Encodings, effort: Effort, erasure: boolean): ScoredSpaces {
  const { labels, adversaryGuesses } = encodings;
  const style = encodings.style && scoreSpace(encodings.style, labels, effort);
  const content = scoreSpace(encodings.content, labels, effort);
  const erased = erasure ? scoreSpace(erase(encodings.content, labels), labels, effort) : null;
  return {
    scores: {
      style: style?.scores ?? null,
      content: content.scores,
      erasedContent: erased?.scores ?? null,
      adversary: adversaryGuesses && measureAccuracy(adversaryGuesses, heldOutStyles(labels)),
    },
    style,
    content,
  };
}

export function scoreSpace(space: SpaceVectors, labels: Labels, effort: Effort): ScoredSpace {
  const { styleCount } = labels;
  const styles = heldOutStyles(labels);
  const { linear, mlp } = probe(space, labels.fitting, styleCount, effort);
  const { clusters } = kMeans(space.heldOut, styleCount, effort.restarts);
  const retrieval = measureRetrieval(space.heldOut, labels.heldOut);
  const hitsOf = (probabilities: Vectors): Int32Array =>
    likeliest(probabilities).map((guess, row) => Number(guess === styles[row]));
  return {
    scores: {
      vMeasure: measureVMeasure(clusters, styles, styleCount),
      linearProbe: measureAccuracy(likeliest(linear), styles),
      mlpProbe: measureAccuracy(likeliest(mlp), styles),
      mrr: retrieval?.mrr ?? null,
      topTenth: retrieval?.topTenth ?? null,
      spread: spread(space.heldOut),
    },
    confidence: Float32Array.from(styles, (style, row) => linear.data[row * styleCount + style]),
    resample: () => ({
      vMeasure: resample(styles.length, (rows) => vMeasure(clusters, styles, styleCount, rows)),
      linearProbe: resampleMean(hitsOf(linear)),
      mlpProbe: resampleMean(hitsOf(mlp)),
      ...(retrieval && {
        mrr: resampleMean(retrieval.ranks.map(({ reciprocal }) => reciprocal)),
        topTenth: resampleMean(retrieval.ranks.map(({ inTopTenth }) => inTopTenth)),
      }),
    }),
  };
}

/** Each third of the held-out sentences is scored by probes fitted on the other two. */
export function crossValidateProbes(
  vectors: Vectors,
  labels: Labels,
  effort: Effort,
): Probes | null {
  if (vectors.rows < FEWEST_TO_CROSS_VALIDATE) return null;
  const styles = heldOutStyles(labels);
  const folds = new Int32Array(vectors.rows);
  labels.heldOut.forEach(({ partner }, row) => {
    const followsPartner = row > 0 && partner !== null && labels.heldOut[row - 1].partner === row;
    folds[row] = followsPartner ? folds[row - 1] : Math.floor((FOLDS * row) / vectors.rows);
  });
  const guesses = { linear: new Int32Array(vectors.rows), mlp: new Int32Array(vectors.rows) };
  for (const [fold, scored] of groupBy(range(vectors.rows), (row) => folds[row])) {
    const others = range(vectors.rows).filter((row) => folds[row] !== fold);
    const { linear, mlp } = probe(
      { fitting: selectRows(vectors, others), heldOut: selectRows(vectors, scored) },
      Int32Array.from(others, (row) => styles[row]),
      labels.styleCount,
      effort,
    );
    guesses.linear.set(likeliest(linear), scored[0]);
    guesses.mlp.set(likeliest(mlp), scored[0]);
  }
  return {
    linearProbe: measureAccuracy(guesses.linear, styles),
    mlpProbe: measureAccuracy(guesses.mlp, styles),
  };
}

/** Each probe's probability of each style, for the held-out sentences. */
function probe(
  space: SpaceVectors,
  styles: Int32Array,
  styleCount: number,
  effort: Effort,
): { linear: Vectors; mlp: Vectors } {
  const [fitting, heldOut] = [space.fitting, space.heldOut].map(standardiser(space.fitting));
  const [model] = fitLogistic(fitting, styles, styleCount);
  return {
    linear: predictLogistic(model, heldOut),
    mlp: probeWithMlp({ fitting, heldOut }, styles, styleCount, effort.mlp),
  };
}

function erase({ fitting, heldOut }: SpaceVectors, labels: Labels): SpaceVectors {
  const erasure = fitErasure(fitting, labels.fitting);
  return { fitting: erasure(fitting), heldOut: erasure(heldOut) };
}
