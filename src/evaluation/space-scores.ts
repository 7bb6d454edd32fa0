/** Scores both spaces: what can be read from each, by whom. */
import { likeliest } from '../math/classifier.ts';
import { kMeans, measureVMeasure, vMeasure } from '../math/clustering.ts';
import { fitErasure } from '../math/erasure.ts';
import { measureAccuracy, resample, resampleMean, type Resampled } from '../math/intervals.ts';
import { spread } from '../math/matrix.ts';
import type { MlpOptions } from '../math/mlp.ts';
import { measureRetrieval } from '../math/retrieval.ts';
import type { Vectors } from '../support/vectors.ts';
import type { Encodings, Labels, SpaceVectors } from './encodings.ts';
import type { Scores, SpaceScores } from './frame.ts';
import { heldOutStyles, measureProbes, probe, type Guesses } from './probes.ts';

/** How hard the MLP probe and k-means try. */
export interface Effort {
  restarts: number;
  mlp: MlpOptions;
}

export const FULL_EFFORT: Effort = {
  restarts: 10,
  mlp: { hiddenSize: 127, learningRate: 3e-3, epochs: 60, patience: Infinity },
};

/** For the frames of a run under way, which share the processor with training. */
export const LIVE_EFFORT: Effort = {
  restarts: 2,
  mlp: { hiddenSize: 31, learningRate: 1e-2, epochs: 12, patience: 4 },
};

export interface ScoredSpace {
  scores: SpaceScores;
  guesses: Guesses;
  /** The probability that the linear probe gives to each held-out sentence's true style. */
  confidence: Float32Array;
  resample(): Record<string, Resampled>;
}

interface ScoredSpaces {
  scores: Scores;
  style: ScoredSpace | null;
  content: ScoredSpace;
}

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
  const guesses = probe(space, labels.fitting, styleCount, effort.mlp);
  const { linearProbe: linear, mlpProbe: mlp } = guesses;
  const { clusters } = kMeans(space.heldOut, styleCount, effort.restarts);
  const retrieval = measureRetrieval(
    space.searched ?? space.heldOut,
    labels.searched ?? labels.heldOut,
  );
  const hitsOf = (probabilities: Vectors): Int32Array =>
    likeliest(probabilities).map((guess, row) => Number(guess === styles[row]));
  return {
    scores: {
      vMeasure: measureVMeasure(clusters, styles, styleCount),
      ...measureProbes(guesses, labels),
      mrr: retrieval?.mrr ?? null,
      topTenth: retrieval?.topTenth ?? null,
      spread: spread(space.heldOut),
    },
    guesses,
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

function erase({ fitting, heldOut, searched }: SpaceVectors, labels: Labels): SpaceVectors {
  const erasure = fitErasure(fitting, labels.fitting);
  return {
    fitting: erasure(fitting),
    heldOut: erasure(heldOut),
    searched: searched && erasure(searched),
  };
}
