/** Experiments, their results and the tables that show them, all as data. */
import type { EvaluationOptions, ParaphraseReport, Report } from '../../src/evaluation/report.ts';
import type { Frame } from '../../src/evaluation/frame.ts';
import type { Measured, Resampled } from '../../src/math/intervals.ts';
import type { SettingChanges } from '../../src/methods/settings.ts';
import type { CorpusName } from './corpora.ts';

/** Its embedding table serves as word vectors, since anyone can download it by name. */
export const WORD_VECTORS = 'sentence-transformers/all-MiniLM-L6-v2';

/** Of the thesis's 50 epochs, every second. */
export const RECORDED = { recordedFrames: 25 };

export interface Experiment {
  /** Names its run files and its results. */
  name: string;
  corpus: CorpusName;
  preset: string;
  changes?: SettingChanges;
  /** Seed 1 when absent. */
  seeds?: number[];
  /** The step to stop at, if before the run's end. */
  until?: number;
  /** Over `evaluate`'s defaults, but on the test split. Null for no scorecard. */
  evaluation?: Partial<EvaluationOptions> | null;
  /** How many frames to keep the scores of, which are of validation sentences. */
  frames?: number;
  /** Into how many frames after step 0 its training is cut, for a recording that Learn replays. */
  recordedFrames?: number;
  /** Also tests the content vector on MRPC; `withBaseline` adds the bag of word vectors. */
  paraphrases?: { withBaseline: boolean };
  /** Sentences of our own to rewrite: in each pair, one of each style. */
  examples?: [Source, Source][];
}

export interface Source {
  text: string;
  style: string;
}

export interface Rewritten {
  source: string;
  /** With its own style vector. */
  rebuilt: string;
  /** With the other style's mean vector. */
  moved: string;
  example: string;
  /** With the example's vector. */
  swapped: string;
}

/** One seed of one experiment. */
export interface Outcome {
  seed: number;
  steps: number;
  /** What the experiment asked for when it was run. */
  recipe: Recipe;
  /** Without its example sentences, which belong to the corpus. */
  report: Report | null;
  paraphrases: ParaphraseReport | null;
  frames?: KeptFrame[];
  examples?: Rewritten[];
  /** How often this name and seed have been scored and stored, if more than once. */
  timesScored?: number;
}

export interface KeptFrame extends Pick<Frame, 'step' | 'scores'> {
  /** The first of its sample rewrites. */
  rewrite: { source: string; text: string } | null;
}

export interface Recipe extends Omit<Experiment, 'name' | 'seeds' | 'changes' | 'recordedFrames'> {
  /** The preset and the changes, before they adapt to the corpus. */
  settings: SettingChanges;
}

/** The outcomes of the named experiment, a seed each; none if it has not been run. */
export type Results = (experiment: string) => Outcome[];

export interface Column {
  title: string;
  digits: number;
  read(outcome: Outcome): Measured | number | null | undefined;
  /** The same before training. */
  atStepZero?(outcome: Outcome): Measured | null | undefined;
  /** Its resamples, by which two outcomes on the same sentences are compared. */
  resampled?(outcome: Outcome): { sentences: string; draws?: Resampled } | undefined;
}

export type Row =
  /** A line for each seed. `columns` replaces the table's, to show a baseline instead. */
  | { label: string; experiment: string; columns?: (Column | null)[] }
  /** Figures from a paper. */
  | { label: string; published: string[] };

export interface Table {
  /** It is written between `<!-- NAME -->` and `<!-- end -->` in docs/results.md. */
  name: string;
  columns: Column[];
  rows: Row[];
}

/** Something that a paper says, and the two figures of ours that decide it. */
export interface Claim {
  text: string;
  column: Column;
  /** The experiment that the claim expects to score higher, and the one it should beat. */
  higher: string;
  /** Absent where the column is a gain, which should be above 0. */
  lower?: string;
}

/** Written as the tables NAME-moved and NAME-swapped, from each run's first seed. */
export interface ExampleTables {
  name: string;
  runs: { label: string; experiment: string }[];
}

export interface Study {
  experiments: Experiment[];
  tables: Table[];
  examples?: ExampleTables[];
  claims?: Claim[];
  /** The experiments whose verdicts head the page. */
  verdicts?: { label: string; experiment: string }[];
}
