/** All that the loop, storage, command line and screens know about a model. */
import type { Corpus } from '../corpus/corpus.ts';
import type { NamedArrays } from '../support/arrays.ts';
import type { Watch } from '../support/progress.ts';
import type { Random } from '../support/random.ts';
import type { Vectors } from '../support/vectors.ts';
import type { Explain } from './explanation.ts';
import type { OwnLosses } from './own-losses.ts';
import type { CommonSettings } from './settings.ts';

/** Where a model gets files that are not part of its run. The page and the command line differ. */
export interface Resources {
  /** A file of a hub model or of a model folder; null when the model has no such file. */
  modelFile(model: string, file: string, watch?: Watch): Promise<Uint8Array | null>;
  /** The hub's commit from which a model's files have come; null for a folder, or if unknown. */
  commitOf?(model: string): Promise<string | null>;
  /** Other model folders that came with the same name as this one. */
  namesakesOf?(model: string): Promise<string[]>;
  /** A file that the user supplied and a setting names, such as word vectors; null if unknown. */
  userFile(name: string): Promise<Uint8Array | null>;
  /** Keeps vectors that are slow to compute from one run to the next. It may lose any of them. */
  vectors?: Store;
}

export interface Store {
  read(key: string): Promise<Uint8Array | null>;
  write(key: string, bytes: Uint8Array<ArrayBuffer>): Promise<void>;
}

export interface ModelState {
  /** Only the weights that train, and running statistics. */
  weights: NamedArrays;
  optimiser: NamedArrays;
  /** Empty when the tokeniser belongs to a pretrained model. */
  vocabulary: string[];
  /** Counters: optimiser steps taken, the place in the data. */
  counters: Record<string, number>;
}

export interface ModelContext<Settings extends CommonSettings = CommonSettings> extends Watch {
  settings: Settings;
  styles: string[];
  /** Null for a run that was saved without it; such a run encodes and decodes but cannot train. */
  corpus: Corpus | null;
  /** Initialisation and training draw from it, and nothing else may. The run saves its state. */
  random: Random;
  resources: Resources;
  /** The state to go on from; null for a new run. */
  saved: ModelState | null;
  /** The steps are only to be timed, so nothing is downloaded for them. */
  timingOnly?: boolean;
}

export interface Encoded {
  /** Null for the baselines, which have no style space. */
  style: Vectors | null;
  content: Vectors;
}

export interface Generator {
  /** The run's own width of beam. */
  beam: number;
  /** The vector that stands for each whole style, a row a style. */
  styleVectors(): Promise<Vectors>;
  /** Says each text's content in the style of the same row, as readable text. Beam 1 is greedy. */
  decode(texts: readonly string[], styles: Vectors, beam: number): Promise<string[]>;
  explain: Explain;
}

export interface Model {
  /** The names of the phases that make up a step, in order. */
  phasesOf(step: number): readonly string[];
  /** Fetches what the step needs, such as cached vectors. Await it before the step's first phase. */
  prepareStep?(step: number, watch?: Watch): Promise<void>;
  /** Queues one phase's work and returns without waiting for the device. */
  train(phase: string, step: number): void;
  /** From now on the encoder also minimises these, in place of any that were added before. */
  addLosses(own: OwnLosses): void;
  /** The newest value of each loss. This waits for the device. */
  readLosses(): Promise<Record<string, number>>;
  /** Any number of sentences of any length; the empty sentence too. */
  encode(texts: readonly string[], watch?: Watch): Promise<Encoded>;
  /** The style that the model's own discriminator reads from each content vector. */
  adversaryGuesses?(content: Vectors): Promise<Int32Array>;
  /** For a pretrained encoder: its own vectors, before any training or split. */
  encodeFrozen?(texts: readonly string[], watch?: Watch): Promise<Vectors>;
  /** For a generator that attends: what it sees of each of a few texts, a row a word. */
  attended?(texts: readonly string[]): Promise<Vectors[]>;
  /** How many of the corpus's training sentences it learns from. */
  sentencesUsed(watch?: Watch): Promise<number>;
  /** Absent from methods that cannot write; the run retrieves a sentence instead. */
  generator?: Generator;
  unknownWords(text: string): string[];
  save(): Promise<ModelState>;
  dispose(): void;
}
