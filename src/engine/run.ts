/** An open run: it trains, answers questions and saves. The page, the command line and the library all use it. */
import type { Backend } from '../compute/backend.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { holdTo } from '../corpus/limits.ts';
import { Analyser } from '../evaluation/analyser.ts';
import type { Frame } from '../evaluation/frame.ts';
import { Observer } from '../evaluation/observer.ts';
import type {
  EvaluationOptions,
  ParaphraseReport,
  ParaphraseRequest,
  Report,
} from '../evaluation/report.ts';
import type { Maps, Placement, Snapshot } from '../evaluation/snapshot.ts';
import { methodOf } from '../methods/index.ts';
import type { Encoded, Resources } from '../models/model.ts';
import type { Start } from '../models/explanation.ts';
import type { OwnLosses } from '../models/own-losses.ts';
import { hasText, withFrame, withLosses } from '../storage/history.ts';
import type { Checkpoint, History, LossPoint, RunRecord } from '../storage/record.ts';
import { writeRunFile } from '../storage/run-file.ts';
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { explain, type Inside } from './explain.ts';
import { type Framing } from './framing.ts';
import { Learner } from './learner.ts';
import { train } from './loop.ts';
import { rewrite, type StyleTarget } from './rewrite.ts';
import { checkCorpusFits, withOwnLosses, withSample, type RunState } from './state.ts';

/** Where a run computes, and gets the files that are not part of it. */
export interface Host {
  backend: Backend;
  resources: Resources;
  /** Called once the run no longer needs the backend. */
  release?(): void;
}

export interface TrainOptions extends Watch {
  /** The step to stop at, if it comes before the run's end. */
  until?: number;
  /** About how many frames the whole run adds to its history, or a way to make them elsewhere. */
  frames?: number | Framing;
  /** Added to the method's. */
  losses?: OwnLosses;
  onFrame?(frame: Frame): unknown;
  onLosses?(point: LossPoint): void;
  /** The pace is null at first. */
  onStep?(secondsPerStep: number | null): void;
  /** Called on a timer, at the end, and when the signal stops training. */
  onCheckpoint?(checkpoint: Checkpoint): Promise<void>;
}

export class Run {
  record: RunRecord;
  readonly corpus: Corpus | null;
  readonly backend: Backend;
  history: History;
  readonly #withoutCorpus?: boolean;
  readonly #release?: () => void;
  readonly #readers = new Set<Promise<unknown>>();
  readonly #disposing = new AbortController();
  readonly #disposed = new Promise((end) => this.#disposing.signal.addEventListener('abort', end));
  #learner: Learner | null;
  #observer?: Observer;
  #training: Promise<void> | null = null;

  static async open(state: RunState, host: Host, watch: Watch = {}): Promise<Run> {
    const { record, corpus, checkpoint } = state;
    const { settings } = record;
    checkCorpusFits(state, `"${record.name}"`);
    const source = { settings, styles: record.corpus.styles, corpus, checkpoint };
    const history = withSample(state.history, corpus);
    const learner = await Learner.open({ ...source, resources: host.resources, ...watch });
    return new Run({ ...state, history }, host, learner);
  }

  private constructor(state: RunState, { backend, release }: Host, learner: Learner) {
    this.record = state.record;
    this.history = state.history;
    this.backend = backend;
    this.corpus = state.corpus;
    this.#withoutCorpus = state.withoutCorpus;
    this.#release = release;
    this.#learner = learner;
  }

  get step(): number {
    return this.#open.step;
  }

  /** Null once the run has finished. */
  get nextPhase(): string | null {
    return this.#open.finished ? null : this.#open.nextPhase;
  }

  /** If it throws, no doubtful checkpoint has been handed out. */
  async train(options: TrainOptions = {}): Promise<void> {
    if (this.#training) throw new InputError('This run is training already.');
    await (this.#training = this.#train(options)).finally(() => (this.#training = null));
  }

  /** Takes one phase of a step, and gives the newest losses. */
  async takePhase(watch: Watch): Promise<LossPoint['losses']> {
    await this.#whenRead();
    const learner = this.#learnerWith({});
    await learner.prepareStep(watch);
    learner.takePhase();
    return learner.readLosses();
  }

  /** Training holds still until the job is done. Jobs do not wait for each other. */
  async read<T>(job: (learner: Learner) => Promise<T>): Promise<T> {
    const reading = job(this.#open);
    this.#readers.add(reading);
    return reading.finally(() => this.#readers.delete(reading));
  }

  async encode(texts: readonly string[], watch?: Watch): Promise<Encoded> {
    checkLengths(texts);
    return this.read(({ model }) => model.encode(texts, watch));
  }

  async rewrite(
    texts: readonly string[],
    target: StyleTarget,
    beam?: number,
    watch?: Watch,
  ): Promise<string[]> {
    checkLengths(texts);
    if (target.kind === 'sentence')
      holdTo('characters', target.text.length, 'The sentence to be like');
    return this.read((learner) => rewrite(learner, texts, target, beam, watch));
  }

  /** `start.prefix` holds the ids of an earlier answer's choices. */
  async explain(text: string, target: StyleTarget, start: Start): Promise<Inside> {
    checkLengths([text]);
    return this.read((learner) => explain(learner, text, target, start));
  }

  unknownWords(text: string): string[] {
    checkLengths([text]);
    return this.#open.model.unknownWords(text);
  }

  evaluate(options: Partial<EvaluationOptions>, watch?: Watch): Promise<Report> {
    return this.read(async (learner) =>
      (await import('../evaluation/evaluate.ts')).evaluate(
        learner,
        options,
        watch,
        this.history.losses,
      ),
    );
  }

  detectParaphrases(request: ParaphraseRequest, watch?: Watch): Promise<ParaphraseReport> {
    return this.read(async (learner) =>
      (await import('../evaluation/paraphrase.ts')).detectParaphrases(learner, request, watch),
    );
  }

  /** The makings of a frame. A run that was just opened has no losses, and may be given its last. */
  snapshot(losses?: LossPoint['losses']): Promise<Snapshot> {
    return this.read(async (learner) => {
      const snapshot = await this.#observing.snapshot(losses ?? (await learner.readLosses()));
      await this.backend.caughtUp();
      return snapshot;
    });
  }

  /** The vectors of `history.sample`, row for row. */
  sampleVectors(): Promise<Encoded> {
    return this.read(() => this.#observing.sampleVectors());
  }

  async place(text: string, maps: Maps): Promise<Placement> {
    checkLengths([text]);
    return this.read(() => this.#observing.place(text, maps));
  }

  checkpoint(): Promise<Checkpoint> {
    return this.read((learner) => learner.checkpoint());
  }

  stateAt(checkpoint: Checkpoint): RunState & { checkpoint: Checkpoint } {
    const { record, corpus, history } = this;
    return { record, corpus, checkpoint, history, withoutCorpus: this.#withoutCorpus };
  }

  /** The run file's bytes. */
  fileAt(checkpoint: Checkpoint, withCorpus = !this.#withoutCorpus): Uint8Array<ArrayBuffer> {
    return writeRunFile(this.stateAt(checkpoint), { withCorpus });
  }

  /** Stops training, and waits for the work in hand. */
  async dispose(): Promise<void> {
    this.#disposing.abort();
    await Promise.allSettled([this.#training]);
    await this.#whenRead();
    if (!this.#learner) return;
    this.#learner.dispose();
    this.#learner = null;
    this.#release?.();
  }

  get #open(): Learner {
    if (this.#learner) return this.#learner;
    throw new InputError('This run has been disposed of.');
  }

  get #observing(): Observer {
    if (hasText(this.history))
      return (this.#observer ??= new Observer(this.#open, this.history.sample));
    throw new InputError(
      "This run was saved without its corpus, so its maps' sentences are unknown.",
    );
  }

  #learnerWith(losses: OwnLosses): Learner {
    const learner = this.#open;
    this.record = withOwnLosses(this.record, Object.keys(losses));
    learner.model.addLosses(losses);
    return learner;
  }

  async #whenRead(): Promise<void> {
    while (this.#readers.size > 0) await Promise.allSettled(this.#readers);
  }

  async #train(options: TrainOptions): Promise<void> {
    const learner = this.#learnerWith(options.losses ?? {});
    const { frames = methodOf(learner.settings).effort.frames } = options;
    const signal = AbortSignal.any([
      this.#disposing.signal,
      ...(options.signal ? [options.signal] : []),
    ]);
    const { onProgress, onFrame, onLosses, onStep, onCheckpoint } = options;
    const until = Math.min(options.until ?? Infinity, learner.settings.steps);
    const framing = typeof frames === 'number' ? this.#framingHere(frames, onFrame) : frames;
    const takeFrameIfDue = async (): Promise<void> => {
      if (framing.isDue(learner.step, until)) await framing.take(() => this.snapshot());
    };

    await this.#whenRead();
    if (learner.step === 0 && learner.corpus) await takeFrameIfDue();
    await train(learner, {
      until,
      signal,
      onProgress,
      caughtUp: () => this.backend.caughtUp(),
      onLosses: (point) => {
        this.history = withLosses(this.history, point);
        onLosses?.(point);
      },
      afterStep: async (secondsPerStep) => {
        await takeFrameIfDue();
        await this.#whenRead();
        onStep?.(secondsPerStep);
      },
      save: onCheckpoint,
    });
  }

  /** Evenly spaced frames, and one where training stops, measured on this thread. */
  #framingHere(count: number, onFrame: TrainOptions['onFrame']): Framing {
    const gap = Math.ceil(this.record.settings.steps / count);
    const newest = (): Frame | undefined => this.history.frames.at(-1);
    const analyser = new Analyser(newest()?.maps ?? null);
    return {
      isDue: (step, until) =>
        count > 0 && newest()?.step !== step && (step === until || step % gap === 0),
      take: async (observe) => {
        const frame = analyser.analyse(await observe());
        this.history = withFrame(this.history, frame);
        // If `onFrame` disposes of the run, each would otherwise wait for the other.
        await Promise.race([onFrame?.(frame), this.#disposed]);
      },
    };
  }
}

/** A text is read whole, so its length decides the memory. The limit is the one for a corpus. */
function checkLengths(texts: readonly string[]): void {
  texts.forEach((text, index) => holdTo('characters', text.length, `Text ${index + 1}`));
}
