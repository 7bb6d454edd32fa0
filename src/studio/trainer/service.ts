/** The trainer worker: the only place in the page where TF.js runs. */
import { Run, type Host } from '../../engine/run.ts';
import type { SampleSentence } from '../../evaluation/frame.ts';
import type { Snapshot } from '../../evaluation/snapshot.ts';
import type { BackendChoice } from '../../compute/backend.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import type { Settings } from '../../methods/settings.ts';
import { browserResources } from '../../storage/browser-resources.ts';
import { EMPTY_HISTORY } from '../../storage/history.ts';
import { fromJsonBytes } from '../../support/json.ts';
import { InputError, messageOf } from '../../support/errors.ts';
import type { Watch } from '../../support/progress.ts';
import { chooseBackend, type Chosen } from '../../engine/backend-choice.ts';
import type { Diagnosis } from '../../engine/doctor.ts';
import { estimateSeconds } from '../../engine/estimate.ts';
import { FRAME_GAP_PER_COST, PacedFraming, type Framing } from '../../engine/framing.ts';
import type { Checkpoint, LossPoint, RunRecord } from '../../storage/record.ts';
import { BUSY_PATIENCE_MS, SHORT_PATIENCE_MS, startHeartbeat } from '../rpc/heartbeat.ts';
import { moving, Peer, type Port } from '../rpc/peer.ts';

const PATIENCE_IN_STEPS = 20;
const REPORT_GAP_MS = 200;

export type Amount = 'all' | 'step' | 'phase';

/** The methods of a run that the page calls as they are. */
export type Question =
  | 'encode'
  | 'sampleVectors'
  | 'place'
  | 'rewrite'
  | 'explain'
  | 'unknownWords'
  | 'evaluate'
  | 'detectParaphrases';

/** Where a run has got to. */
export interface Advance {
  id: string;
  step: number;
  nextPhase: string | null;
  secondsLeft: number | null;
  /** The points that are new since the last report. */
  points: LossPoint[];
  /** The newest losses, when they are not those of a point: in mid-step. */
  losses?: Record<string, number>;
}

/** What the page offers to the trainer. */
export interface TrainerHost {
  advanced(advance: Advance): void;
  save(request: { id: string; checkpoint: Checkpoint }): Promise<void>;
  /** Resolves once the frame is made, with the milliseconds to rest before the next. */
  analyse(request: { id: string; snapshot: Snapshot }): Promise<number>;
  userFile(name: string): Promise<Uint8Array | null>;
  deviceFailed(message: string): void;
}

export interface Start {
  choice: BackendChoice;
  /** Of the run that the trainer is first wanted for. */
  settings: Settings;
  corpusJson?: Uint8Array;
}

export type Started = Pick<Chosen, 'name' | 'detail' | 'notice' | 'timed'>;

interface Opening {
  record: RunRecord;
  corpusJson: Uint8Array | null;
  checkpoint: Checkpoint | null;
  sample: SampleSentence[];
}

export function serveTrainer(port: Port): void {
  const page = new Peer<TrainerHost>(port);
  let pace: number | null = null;
  let slowestPace = 0;
  const beat = startHeartbeat(page, (calls) => {
    const onlyStepping = calls <= (pace === null ? 0 : 1);
    const least = onlyStepping ? SHORT_PATIENCE_MS : BUSY_PATIENCE_MS;
    return Math.max(least, PATIENCE_IN_STEPS * 1000 * slowestPace);
  });
  const onPace = (secondsPerStep: number | null): void => {
    const changed = (pace === null) !== (secondsPerStep === null);
    pace = secondsPerStep;
    slowestPace = Math.max(slowestPace, pace ?? 0);
    if (changed) beat();
  };
  page.serve(new Trainer(page, onPace));
}

export class Trainer {
  readonly #runs = new Map<string, { run: Run; framing: PacedFraming }>();
  #host!: Host;

  /** `onPace` is told a step's time while nothing but steps is going on, and null otherwise. */
  constructor(
    private readonly page: Peer<TrainerHost>,
    private readonly onPace: (secondsPerStep: number | null) => void,
  ) {}

  /** Comes before any other call on runs. Given the corpus, `auto` may race the backends on it. */
  async start({ choice, settings, corpusJson }: Start, { onProgress }: Watch): Promise<Started> {
    const resources = browserResources((name) => this.page.call('userFile', name));
    const trial = corpusJson && { settings, corpus: fromJsonBytes<Corpus>(corpusJson), resources };
    const purpose = { method: settings.method, trial, onProgress };
    const backend = await chooseBackend(choice, purpose).catch(
      async (error: unknown): Promise<Chosen> => {
        if (choice !== 'webgpu') throw error;
        const wasm = await chooseBackend('wasm', purpose);
        const notice = `Training uses the processor. ${messageOf(error)}`;
        return { ...wasm, detail: `${wasm.detail}; WebGPU did not start`, notice };
      },
    );
    this.#host = { backend, resources };
    const { name, detail, notice, timed, failed } = backend;
    void failed.then(({ message }) => this.page.call('deviceFailed', message));
    return { name, detail, notice, timed };
  }

  /** In place of `start`, for a trainer that does nothing else. */
  async diagnose(_: null, watch: Watch): Promise<Diagnosis> {
    return (await import('../../engine/doctor.ts')).diagnose(watch);
  }

  async open(
    { record, corpusJson, checkpoint, sample }: Opening,
    watch: Watch,
  ): Promise<{ sample: SampleSentence[]; nextPhase: string | null }> {
    const { id, settings } = record;
    const corpus = corpusJson && fromJsonBytes<Corpus>(corpusJson);
    const history = { ...EMPTY_HISTORY, sample };
    const run = await Run.open({ record, corpus, checkpoint, history }, this.#host, watch);
    const framing = new PacedFraming(settings.steps, (snapshot) =>
      this.page.call('analyse', moving({ id, snapshot })),
    );
    await this.close(id);
    this.#runs.set(id, { run, framing });
    return { sample: run.history.sample, nextPhase: run.nextPhase };
  }

  async close(id: string): Promise<void> {
    const open = this.#runs.get(id);
    this.#runs.delete(id);
    await open?.run.dispose();
  }

  async train({ id, amount }: { id: string; amount: Amount }, watch: Watch): Promise<void> {
    const { run, framing } = this.#opened(id);
    const until = amount === 'all' ? run.record.settings.steps : run.step + 1;
    const points: LossPoint[] = [];
    let secondsLeft: number | null = null;
    let reportedAt = 0;
    const report = (losses?: Advance['losses']): void => {
      const { step, nextPhase } = run;
      const advance = { id, step, nextPhase, secondsLeft, points: points.splice(0), losses };
      void this.page.call('advanced', advance);
      reportedAt = performance.now();
    };
    const takeFrame: Framing['take'] = (observe) => {
      this.onPace(null);
      report();
      return framing.take(observe);
    };

    if (amount === 'phase') {
      const losses = await run.takePhase(watch);
      if (run.step === until) points.push({ step: until, losses });
      report(losses);
      if (run.step < until) return;
    }
    const timedPhases = new Set<string | null>();
    await run
      .train({
        until,
        signal: watch.signal,
        frames: { isDue: (step) => framing.isDue(step, until), take: takeFrame },
        onProgress: (progress) => {
          this.onPace(null);
          watch.onProgress?.(progress);
        },
        onLosses: (point) => points.push(point),
        onStep: (secondsPerStep) => {
          secondsLeft = secondsPerStep && secondsPerStep * (until - run.step);
          if (performance.now() - reportedAt > REPORT_GAP_MS) report();
          // A phase that has not come up before may be far slower than those that have.
          this.onPace(timedPhases.has(run.nextPhase) ? secondsPerStep : null);
          timedPhases.add(run.nextPhase);
        },
        onCheckpoint: (checkpoint) => {
          report();
          return this.page.call('save', moving({ id, checkpoint }));
        },
      })
      .finally(() => this.onPace(null));
    if (framing.step !== run.step && this.#runs.get(id)?.run === run)
      await takeFrame(() => run.snapshot());
  }

  /** Hands over what a frame needs, and does not wait for the frame. */
  observe({ id, losses }: { id: string; losses: Record<string, number> }): Promise<void> {
    const { run, framing } = this.#opened(id);
    return framing.take(() => run.snapshot(losses));
  }

  async estimate(
    { settings, corpusJson }: { settings: Settings; corpusJson: Uint8Array },
    { signal }: Watch,
  ): Promise<number> {
    const timing = estimateSeconds(settings, fromJsonBytes(corpusJson), this.#host, signal);
    // Steps of another run in between would be timed too.
    const held = [...this.#runs.values()].map(({ run }) => run.read(() => timing));
    const [seconds] = await Promise.all([timing, ...held]);
    return seconds * (1 + 1 / FRAME_GAP_PER_COST);
  }

  async checkpoint({ id }: { id: string }): Promise<Checkpoint> {
    return moving(await this.#opened(id).run.checkpoint());
  }

  /** Those that can be watched take the watch after their other arguments. */
  answer(
    { id, name, args }: { id: string; name: Question; args: unknown[] },
    watch: Watch,
  ): unknown {
    const { run } = this.#opened(id);
    return Reflect.apply(run[name], run, [...args, watch]);
  }

  #opened(id: string): { run: Run; framing: PacedFraming } {
    const open = this.#runs.get(id);
    if (open) return open;
    throw new InputError('The run was closed before it could answer.');
  }
}
