/** A run as plain data: what the database and the run file hold. */
import type { Frame, SampleSentence } from '../evaluation/frame.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { ModelState } from '../models/model.ts';
import type { SettingChanges, Settings } from '../methods/settings.ts';
import type { Pins } from '../models/pretrained/pins.ts';
import type { RandomState } from '../support/random.ts';

export interface CorpusSummary {
  /** A hash of the sentences, or the built-in corpus's id. */
  id: string;
  name: string;
  styles: string[];
  paired: boolean;
}

/** What a run is asked to be, by the form or by a link. */
export interface RunRequest {
  corpusId: string;
  preset: string;
  /** Applied over the preset, after it has adapted to the corpus. */
  changes: SettingChanges;
  name?: string;
}

export interface RunRecord {
  id: string;
  name: string;
  /** Milliseconds since 1970. */
  createdAt: number;
  preset: string;
  settings: Settings;
  corpus: CorpusSummary;
  forkedFrom: { id: string; step: number } | null;
  /** True for the example that ships with the studio. */
  recorded: boolean;
  /** The names of the losses that the library's user added. Absent if none. */
  ownLosses?: string[];
}

/** All that is needed to go on. Taken only between whole steps. */
export interface Checkpoint {
  step: number;
  random: RandomState;
  method: ModelState;
  /** The pretrained models that it was trained with. Absent if none, and from the runs of 1.0.0. */
  pins?: Pins;
}

export interface LossPoint {
  step: number;
  losses: Record<string, number>;
}

/** What a run has shown so far. */
export interface History {
  sample: SampleSentence[];
  frames: Frame[];
  /** Denser than the frames, since a loss costs nothing to measure. */
  losses: LossPoint[];
}

/** The whole of a run: the contents of a run file. */
export interface SavedRun {
  record: RunRecord;
  checkpoint: Checkpoint;
  history: History;
  /** Null when left out for privacy, or because it is the built-in corpus. */
  corpus: Corpus | null;
}
