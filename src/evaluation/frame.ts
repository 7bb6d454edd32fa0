/** What is measured at one step of a run. Frames are stored, so these names are a promise. */
import type { Estimate } from '../math/intervals.ts';

export const SPACES = ['style', 'content'] as const;
export type Space = (typeof SPACES)[number];

/** How often new classifiers read the style from a vector. */
export interface Probes {
  linearProbe: Estimate;
  mlpProbe: Estimate;
}

/** A probe gives a lower bound, so the one that reads most is the one to believe. */
export function strongestProbe(first: Probes, other?: Probes | null): Estimate {
  const all = [first, other ?? first].flatMap(({ linearProbe, mlpProbe }) => [
    linearProbe,
    mlpProbe,
  ]);
  return all.reduce((best, next) => (next.value > best.value ? next : best));
}

export interface SpaceScores extends Probes {
  vMeasure: Estimate;
  /** Null on a corpus without pairs, like `topTenth`. */
  mrr: Estimate | null;
  topTenth: Estimate | null;
  /** Root mean square distance from the mean vector; near 0 when the space has collapsed. */
  spread: number;
}

export interface Scores {
  /** Null for a method without a style space. */
  style: SpaceScores | null;
  content: SpaceScores;
  /** The content space after closed-form erasure; null when it was not measured. */
  erasedContent: SpaceScores | null;
  /** The accuracy of the model's own discriminator; null when it has none. */
  adversary: Estimate | null;
}

/** One of the fixed held-out sentences that a run's maps show. */
export interface SampleSentence {
  text: string;
  style: number;
  /** The index in the sample of a sentence of another style that says the same. */
  partner: number | null;
  /** As in the corpus. */
  columns?: Record<string, string>;
}

export interface SpaceMap {
  /** x and y of each sample sentence in turn, by t-SNE: centred, at a root mean square radius of 1. */
  positions: Float32Array;
  /** The same, along the first two principal components. Absent from the frames of 1.0.0. */
  principal?: Float32Array;
  /** The probability that the linear probe gives to each sample sentence's true style. */
  confidence: Float32Array;
}

export type Layout = 'tsne' | 'principal';

/** The map with a layout's positions in the place of t-SNE's, if it has them. */
export function laidOut(map: SpaceMap, layout: Layout): SpaceMap {
  return layout === 'principal' && map.principal ? { ...map, positions: map.principal } : map;
}

export interface SampleRewrite {
  /** An index into the sample. */
  sentence: number;
  to: number;
  text: string;
}

export interface Frame {
  step: number;
  losses: Record<string, number>;
  scores: Scores;
  maps: { style: SpaceMap | null; content: SpaceMap };
  rewrites: SampleRewrite[];
  /** Its probes were a full evaluation's, as they are at a run's end. */
  strong?: true;
}
