/** The library's types. They are a promise, and docs/library.md is their manual. */
import type { Corpus } from '../corpus/corpus.ts';
import type { Corrections, FileCorrection } from '../corpus/corrections.ts';
import type { Frame } from '../evaluation/frame.ts';
import type { EvaluationOptions, Report } from '../evaluation/report.ts';
import type { SettingChanges } from '../methods/settings.ts';
import type { ExportKind, ExportOptions } from '../storage/export/kinds.ts';
import type { Watch } from '../support/progress.ts';

/** A correction for a file holds for all files when it is given here, outside `rules`. */
export interface ReadOptions
  extends Omit<Corrections, 'lenient'>, Omit<FileCorrection, 'skip' | 'unpair'>, Watch {}

export interface ReadCorpus extends Corpus {
  /** What the reader assumed or left out, in words. */
  notes: string[];
}

/** TF.js's own types are left out, so that the package depends on nothing. */
// oxlint-disable-next-line typescript/no-explicit-any
type FromTensorFlow = any;

export interface LossBatch {
  /** A tensor, [sentences, content size]. */
  content: FromTensorFlow;
  /** A tensor, [sentences, style size]; null for a baseline. */
  style: FromTensorFlow;
  /** Each sentence's style, as an index into `styles`. */
  labels: number[];
  /** The TF.js that the tensors belong to. */
  tf: FromTensorFlow;
}

/** Terms that the encoder also minimises, by name. Each gives a tensor of one number. */
export type Losses = Record<string, (batch: LossBatch) => unknown>;

export interface OpenOptions extends Watch {
  /** A run that was trained with some goes on only where they are given again. */
  losses?: Losses;
  /** For `openRun`, the corpus of a run that was saved without it. For `train`, the built-in one if absent. */
  corpus?: Corpus;
  backend?: 'auto' | 'webgpu' | 'wasm';
  /** For `wasm`; by default one a core, up to 8. */
  threads?: number;
  /** Told, for the life of the run and its forks, when a GPU fails and what is done about it. */
  onNotice?(text: string): void;
}

export interface GoOnOptions extends Watch {
  /** By default, those that this run was last given. */
  losses?: Losses;
  /** Stops early, at this step from the run's start. The `steps` setting is the run's end. */
  steps?: number;
  /** About how many frames the whole run records: by default 24, or 6 for the writer. 0 is quicker. */
  frames?: number;
  /** Training waits for a promise that this returns. */
  onFrame?(frame: Frame): unknown;
}

export interface ForkOptions {
  settings?: SettingChanges;
  /** What the studio calls the run. */
  name?: string;
}

export interface TrainOptions extends OpenOptions, GoOnOptions, ForkOptions {
  /** Where the settings start: `classroom`, or `unpaired` for a corpus without pairs. */
  preset?: string;
}

export type RewriteOptions = Watch & {
  /** Candidates kept while writing; the run's setting by default. */
  beam?: number;
} & (
    | {
        to: string;
        /** Takes the style from this many of its training sentences. */
        sample?: number;
        like?: never;
      }
    | { like: string; to?: never; sample?: never }
  );

/** A sentence's vector in each space. A baseline has no style space, so its `style` is empty. */
export interface SentenceVectors {
  style: number[];
  content: number[];
}

export interface Run {
  /** Whole steps taken. */
  readonly step: number;
  /** The names of the added losses that it has trained with. */
  readonly losses: readonly string[];
  readonly styles: readonly string[];
  readonly settings: Readonly<Required<SettingChanges>>;
  /** Goes on, to the run's end or until `steps` or the signal stops it. */
  train(options?: GoOnOptions): Promise<void>;
  /** A new run that is ready to go on from here, or from step 0 if its shape or seed changes. */
  fork(options?: ForkOptions): Promise<Run>;
  encode(texts: readonly string[], options?: Watch): Promise<SentenceVectors[]>;
  rewrite(texts: readonly string[], options: RewriteOptions): Promise<string[]>;
  evaluate(options?: Partial<EvaluationOptions> & Watch): Promise<Report>;
  /** The run file's bytes. */
  save(options?: { withCorpus?: boolean }): Promise<Uint8Array<ArrayBuffer>>;
  /** The files that `unbraid export` writes, by name. A web page is `index.html`. */
  export(kind: ExportKind, options?: ExportOptions & Watch): Promise<Record<string, Uint8Array>>;
  /** Stops training, and frees the weights. */
  dispose(): Promise<void>;
}
