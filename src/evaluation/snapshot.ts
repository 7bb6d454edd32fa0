/** The raw material of a frame: what the trainer hands to the analyst, and how the two talk. */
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

export type AnalystRequest =
  /** Optional: the next frame's maps go on from these, as after a reload or a fork. */
  | { type: 'resume'; runId: string; maps: Maps }
  /** Answered by `frame`, unless a newer snapshot of the run overtakes it. Step 0 never is. */
  | { type: 'snapshot'; runId: string; snapshot: Snapshot }
  /** The run is paused: refine its newest maps until they rest or a snapshot comes. */
  | { type: 'settle'; runId: string }
  | { type: 'forget'; runId: string };

export type AnalystReply =
  | { type: 'frame'; runId: string; frame: Frame }
  /** Better maps for the frame of this step. */
  | { type: 'maps'; runId: string; step: number; maps: Maps; settled: boolean }
  | { type: 'failed'; runId: string; step: number; message: string };

/** Where a sentence that is not in the sample belongs on each map. */
export interface Placement {
  style: [x: number, y: number] | null;
  content: [x: number, y: number];
}
