/** A method's descriptor: all that the rest of the program knows of it. It is free of TF.js. */
import type { z } from 'zod';
import type { Corpus } from '../corpus/corpus.ts';
import type { Model, ModelContext, Resources } from '../models/model.ts';
import type { CommonSettings, SettingsOf } from '../models/settings.ts';
import type { Watch } from '../support/progress.ts';

/** `Own` is its settings as its model sees them. */
export interface Method<Own extends CommonSettings = CommonSettings> {
  label: string;
  /** What its scores do not cover, shown beside them. */
  caveat?: string;
  /** For the Learn page, whose lessons go by `place` from the simplest up. */
  lesson: { place: number; text: string };

  /** Those that it reads beside the common ones. */
  settings: z.ZodRawShape;
  presets: Record<string, Preset<Own>>;
  /** What a preset should change to suit this corpus. */
  adapt(settings: Own, corpus: Corpus): Partial<Own>;

  needsPairs: boolean;
  hasStyleSpace: boolean;
  /** How it answers a request for a rewrite. */
  rewrites: 'generated' | 'retrieved';
  /** How far past a style its rewrites can be pushed, as a share of the way between two styles. */
  overshoot?: number;
  /** The hub model or model folder that a new run starts from; empty for none. */
  pretrainedModel(settings: Own): string;
  /** Whether opening a run at this step may start a download. */
  downloads(settings: Own, step: number): boolean;
  /** Fetches at most that model's config.json, and nothing for one on offer. It refuses a bad model. */
  describeModel(name: string, resources: Resources, watch?: Watch): Promise<ModelDescription<Own>>;
  /** How much of a run is measured. A slow model gets less. */
  effort: Effort;
  recommendedFor?(corpus: Corpus): Recommendation | null;

  parts: Part[];
  phases(settings: Own): Phase[];
  /** No healthy loss comes near this. */
  lossLimit(settings: Own): number;

  /** Imports its model, and TF.js with it. */
  create(context: ModelContext<Own>): Promise<Model>;
  /** For a method whose real steps cannot be timed without its download. */
  estimateSeconds?(settings: Own, corpus: Corpus, resources: Resources): Promise<number>;
}

/** Types the rest of a descriptor by its settings. */
export function defineMethod<Shape extends z.ZodRawShape>(
  method: { settings: Shape } & Method<SettingsOf<NoInfer<Shape>>>,
): typeof method {
  return method;
}

/** A named starting point. It holds only what differs from the settings' defaults. */
export interface Preset<Own> {
  label: string;
  summary: string;
  settings: Partial<Own>;
}

export interface Effort {
  /** The frames that a run records, unless it is told otherwise or shown live. */
  frames: number;
  /** The training sentences that probes are fitted on, in a frame and in a full evaluation. */
  liveFitting: number;
  fitting: number;
}

export interface ModelDescription<Own> {
  downloadBytes: number;
  /** For a method that trains the model, and so may be too large for a tab. */
  checkFit?(settings: Own): Fit<Own>;
}

export interface Fit<Own> {
  /** Weights, gradients, optimiser and one step's activations. */
  memoryBytes: number;
  /** The most that cached states add to that. */
  cacheBytes: number;
  checkpointBytes: number;
  /** Null when the run fits. `changes` would make it fit. */
  refusal: { text: string; changes: Partial<Own> } | null;
}

/** A box of the diagram. */
export interface Part {
  key: string;
  label: string;
  kind: 'text' | 'network' | 'style' | 'content' | 'critic';
  /** The keys of the parts that feed it. */
  from: string[];
}

export interface Phase {
  key: string;
  label: string;
  explanation: string;
  /** The keys of the parts whose weights it changes. */
  updates: string[];
  losses: Loss[];
  /** It goes on for many steps, so the page says when the run is in it. */
  lasting?: boolean;
}

export interface Loss {
  /** Its key in a frame's `losses`. */
  key: string;
  label: string;
  /** TeX. */
  equation: string;
  /** The settings have given it a weight of 0. */
  off?: boolean;
  needsPairs?: true;
  /** A critic gives it, so it can fall while the encoder stands still. */
  byCritic?: true;
}

export interface Recommendation {
  preset: string;
  /** Why it suits the corpus better than the default does. */
  reason: string;
}
