/** The raw material of a frame: what the trainer hands to the analysis worker. */
import type { Encodings } from './encodings.ts';
import type { Frame, SampleRewrite } from './frame.ts';

export interface Snapshot extends Encodings {
  step: number;
  losses: Record<string, number>;
  rewrites: SampleRewrite[];
  /** The run has ended, so there is time for strong probes. */
  finished: boolean;
}

export type Maps = Frame['maps'];

/** Where a sentence that is not in the sample belongs on each map. */
export interface Placement {
  style: [x: number, y: number] | null;
  content: [x: number, y: number];
}
