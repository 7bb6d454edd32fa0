/** The raw material of a frame: what the trainer hands to the analysis worker. */
import type { Vectors } from '../support/vectors.ts';
import type { Frame, SampleRewrite, SampleSentence } from './frame.ts';

export interface SpaceVectors {
  /** Training sentences, which probes and erasure are fitted on. */
  fitting: Vectors;
  /** The sentences that are scored. */
  heldOut: Vectors;
}

/** What is known of the sentences behind a `SpaceVectors`, row for row. */
export interface Labels {
  styleCount: number;
  /** The style of each fitting sentence. Partners are next to each other. */
  fitting: Int32Array;
  heldOut: Pick<SampleSentence, 'style' | 'partner'>[];
}

export interface Encodings {
  labels: Labels;
  style: SpaceVectors | null;
  content: SpaceVectors;
  /** What the model's own discriminator makes of each held-out sentence. */
  adversaryGuesses: Int32Array | null;
}

export interface Snapshot extends Encodings {
  step: number;
  losses: Record<string, number>;
  rewrites: SampleRewrite[];
}

export type Maps = Frame['maps'];

/** Where a sentence that is not in the sample belongs on each map. */
export interface Placement {
  style: [x: number, y: number] | null;
  content: [x: number, y: number];
}
