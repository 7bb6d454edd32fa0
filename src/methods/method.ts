/** What the screens say about a method. Plain data, so the page reads it without loading TF.js. */
import type { Corpus } from '../corpus/corpus.ts';
import type { Model, ModelContext, Resources } from '../models/model.ts';
import type { SettingKey, Settings } from './settings.ts';

export interface LossAbout {
  /** Its key in a frame's `losses`. */
  key: string;
  label: string;
  /** TeX. */
  equation: string;
  /** The setting that scales it, and at 0 turns it off. */
  weight?: SettingKey;
  needsPairs?: true;
}

export interface PartAbout {
  key: string;
  label: string;
  kind: 'text' | 'network' | 'style' | 'content' | 'critic';
  /** The keys of the parts that feed it. */
  from: string[];
}

export interface PhaseAbout {
  key: string;
  label: string;
  explanation: string;
  /** The keys of the parts whose weights it changes. */
  updates: string[];
  losses: LossAbout[];
}

export interface MethodAbout {
  label: string;
  summary: string;
  needsPairs: boolean;
  /** How it answers a request for a rewrite. */
  rewrites: 'generated' | 'retrieved';
  /** What its scores do not cover, shown beside them. */
  caveat?: string;
  parts: PartAbout[];
  phases: PhaseAbout[];
}

/** All that the rest of the program knows of a method. It is free of TF.js until `create`. */
export interface Method extends MethodAbout {
  hasStyleSpace: boolean;
  /** Whether opening a run at this step may start a download. */
  downloads(settings: Settings, step: number): boolean;
  /** No healthy loss comes near this. */
  lossLimit(settings: Settings): number;
  create(context: ModelContext): Promise<Model>;
  /** For a method whose real steps cannot be timed without its download. */
  estimateSeconds?(settings: Settings, corpus: Corpus, resources: Resources): Promise<number>;
}
