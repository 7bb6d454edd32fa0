/** A model in training, with its step count and its random state. */
import type { Corpus } from '../corpus/corpus.ts';
import type { Subject } from '../evaluation/subject.ts';
import { methodOf } from '../methods/index.ts';
import type { Model, Resources } from '../models/model.ts';
import type { Settings } from '../methods/settings.ts';
import { pinned, type Pins } from '../models/pretrained/pins.ts';
import { allFinite } from '../support/arrays.ts';
import { DivergenceError, InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { Random } from '../support/random.ts';
import type { Checkpoint } from '../storage/record.ts';
import { Retriever } from './retrieve.ts';

export interface LearnerSource extends Watch {
  settings: Settings;
  styles: string[];
  corpus: Corpus | null;
  resources: Resources;
  checkpoint: Checkpoint | null;
  /** For the untrained twin of a run. A checkpoint has its own. */
  pins?: Pins;
  timingOnly?: boolean;
}

export class Learner implements Subject {
  /** Whole steps taken. */
  step: number;
  readonly settings: Settings;
  readonly styles: string[];
  readonly corpus: Corpus | null;
  readonly resources: Resources;
  readonly model: Model;
  readonly #random: Random;
  readonly #pins: Pins;
  #phasesTaken = 0;
  #retriever?: Retriever;

  /** A backend must have been started. */
  static async open(source: LearnerSource): Promise<Learner> {
    const random = new Random(source.settings.seed, 'training');
    const pins = structuredClone(source.checkpoint?.pins ?? source.pins ?? {});
    const model = await methodOf(source.settings).create({
      ...source,
      random,
      resources: pinned(source.resources, pins),
      saved: source.checkpoint?.method ?? null,
    });
    if (source.checkpoint) random.state = source.checkpoint.random;
    return new Learner(source, model, random, pins);
  }

  private constructor(source: LearnerSource, model: Model, random: Random, pins: Pins) {
    this.step = source.checkpoint?.step ?? 0;
    this.settings = source.settings;
    this.styles = source.styles;
    this.corpus = source.corpus;
    this.resources = source.resources;
    this.model = model;
    this.#random = random;
    this.#pins = pins;
  }

  get finished(): boolean {
    return this.step >= this.settings.steps;
  }

  get nextPhase(): string {
    return this.model.phasesOf(this.step)[this.#phasesTaken];
  }

  get betweenSteps(): boolean {
    return this.#phasesTaken === 0;
  }

  /** Await this before each step: a method may first have to fetch or compute cached vectors. */
  async prepareStep(watch?: Watch): Promise<void> {
    this.#needCorpus();
    await this.model.prepareStep?.(this.step, watch);
  }

  takePhase(): void {
    this.#needCorpus();
    this.#retriever?.forgetVectors();
    this.model.train(this.nextPhase, this.step);
    if (++this.#phasesTaken === this.model.phasesOf(this.step).length) {
      this.#phasesTaken = 0;
      this.step++;
    }
  }

  /** Takes a step, or the rest of one. Does not wait for the device. */
  takeStep(): void {
    do this.takePhase();
    while (!this.betweenSteps);
  }

  /** Waits for the device, and throws if a loss has diverged. */
  async readLosses(): Promise<Record<string, number>> {
    const step = this.step;
    const losses = await this.model.readLosses();
    for (const [name, value] of Object.entries(losses)) {
      if (!(Math.abs(value) < methodOf(this.settings).lossLimit(this.settings))) {
        throw new DivergenceError(`The ${name} loss was ${value.toPrecision(3)} at step ${step}.`);
      }
    }
    return losses;
  }

  /** Finishes a step that is half taken. Throws rather than hand out a state that has diverged. */
  async checkpoint(): Promise<Checkpoint> {
    if (!this.betweenSteps) this.takeStep();
    await this.readLosses();
    const method = await this.model.save();
    for (const [name, { data }] of Object.entries({ ...method.weights, ...method.optimiser })) {
      if (!allFinite(data)) {
        throw new DivergenceError(`${name} was no longer finite at step ${this.step}.`);
      }
    }
    const checkpoint = { step: this.step, random: this.#random.state, method };
    return Object.keys(this.#pins).length > 0 ? { ...checkpoint, pins: this.#pins } : checkpoint;
  }

  get retriever(): Retriever {
    if (this.corpus) return (this.#retriever ??= new Retriever(this.model, this.corpus));
    throw new InputError(
      'This model finds sentences rather than writing them, and the run was saved without its corpus.',
    );
  }

  retrieve(texts: readonly string[], styles: readonly number[], watch: Watch): Promise<string[]> {
    return this.retriever.find(texts, styles, watch);
  }

  untrained(watch: Watch): Promise<Learner> {
    const { settings, styles, corpus, resources } = this;
    const source = { settings, styles, corpus, resources, pins: this.#pins };
    return Learner.open({ ...source, checkpoint: null, ...watch });
  }

  dispose(): void {
    this.model.dispose();
  }

  #needCorpus(): void {
    if (this.corpus) return;
    throw new InputError('This run was saved without its corpus, so it cannot train further.');
  }
}
