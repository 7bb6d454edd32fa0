/** The trainer worker: the only place in the page where TF.js runs. */
import type { SampleSentence } from '../../evaluation/frame.ts';
import type {
  EvaluationOptions,
  ParaphraseReport,
  ParaphraseRequest,
  Report,
} from '../../evaluation/report.ts';
import type { Maps, Placement } from '../../evaluation/snapshot.ts';
import { startBackend, type Backend, type BackendChoice } from '../../compute/backend.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { placeSentence } from '../../evaluation/observe.ts';
import { chooseSample } from '../../evaluation/sample.ts';
import type { Encoded, Resources } from '../../models/model.ts';
import type { Settings } from '../../methods/settings.ts';
import { browserResources } from '../../storage/browser-resources.ts';
import { fromJsonBytes } from '../../storage/json.ts';
import { chunked } from '../../support/arrays.ts';
import { InputError, messageOf } from '../../support/errors.ts';
import type { Watch } from '../../support/progress.ts';
import { yieldToEvents } from '../../support/yield.ts';
import { estimateSeconds } from '../../engine/estimate.ts';
import { FRAME_GAP_PER_COST } from '../../engine/framing.ts';
import { hasText } from '../../storage/history.ts';
import type { Checkpoint, RunRecord } from '../../storage/record.ts';
import { rewrite, type StyleTarget } from '../../engine/rewrite.ts';
import { Learner } from '../../engine/learner.ts';
import { BUSY_PATIENCE_MS, SHORT_PATIENCE_MS, startHeartbeat } from '../rpc/heartbeat.ts';
import { LiveRun, type Amount, type TrainerHost } from './live-run.ts';
import { moving, Peer, type Port } from '../rpc/peer.ts';

const PATIENCE_IN_STEPS = 20;
const REWRITES_AT_ONCE = 128;

export interface Opening {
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
  readonly #page: Peer<TrainerHost>;
  readonly #onPace: (secondsPerStep: number | null) => void;
  readonly #resources: Resources;
  readonly #runs = new Map<string, LiveRun>();
  #backend!: Backend;

  constructor(page: Peer<TrainerHost>, onPace: (secondsPerStep: number | null) => void) {
    this.#page = page;
    this.#onPace = onPace;
    this.#resources = browserResources((name) => page.call('userFile', name));
  }

  /** Comes before any other call. `refusal` says why the chosen backend is not the one in use. */
  async start(
    choice: BackendChoice,
  ): Promise<Pick<Backend, 'name' | 'detail'> & { refusal: string | null }> {
    let refusal = null;
    this.#backend = await startBackend(choice).catch((error: unknown) => {
      if (choice !== 'webgpu') throw error;
      refusal = messageOf(error);
      return startBackend('wasm');
    });
    const { name, detail, failed } = this.#backend;
    void failed.then(({ message }) => this.#page.call('deviceFailed', message));
    return { name, detail, refusal };
  }

  async open(
    { record, corpusJson, checkpoint, sample }: Opening,
    watch: Watch,
  ): Promise<{ sample: SampleSentence[]; nextPhase: string | null }> {
    const { id, settings } = record;
    const corpus = corpusJson && fromJsonBytes<Corpus>(corpusJson);
    if (corpus && !hasText({ sample })) sample = chooseSample(corpus);
    const { styles } = record.corpus;
    const resources = this.#resources;
    const run = await Learner.open({ settings, styles, corpus, checkpoint, resources, ...watch });
    const surroundings = { page: this.#page, backend: this.#backend, onPace: this.#onPace };
    const live = new LiveRun(id, run, sample, surroundings);
    await this.close(id);
    this.#runs.set(id, live);
    return { sample, nextPhase: live.nextPhase };
  }

  async close(id: string): Promise<void> {
    const live = this.#runs.get(id);
    this.#runs.delete(id);
    await live?.dispose();
  }

  train({ id, amount }: { id: string; amount: Amount }, watch: Watch): Promise<void> {
    return this.#live(id).train(amount, watch);
  }

  /** A run that has just been opened has no losses of its own, so it is given those it had. */
  observe({ id, losses }: { id: string; losses: Record<string, number> }): Promise<void> {
    return this.#read(id, (live) => live.observe(losses));
  }

  async estimate(
    { settings, corpusJson }: { settings: Settings; corpusJson: Uint8Array },
    { signal }: Watch,
  ): Promise<number> {
    const corpus = fromJsonBytes<Corpus>(corpusJson);
    const timing = estimateSeconds(settings, corpus, this.#resources, this.#backend, signal);
    // Steps of another run in between would be timed too.
    const [seconds] = await Promise.all([
      timing,
      ...[...this.#runs.values()].map((live) => live.read(() => timing)),
    ]);
    return seconds * (1 + 1 / FRAME_GAP_PER_COST);
  }

  checkpoint({ id }: { id: string }): Promise<Checkpoint> {
    return this.#read(id, async ({ run }) => moving(await run.checkpoint()));
  }

  encode({ id, texts }: { id: string; texts: string[] }, watch: Watch): Promise<Encoded> {
    return this.#read(id, ({ run }) => run.model.encode(texts, watch));
  }

  sampleVectors({ id }: { id: string }): Promise<Encoded> {
    return this.#read(id, (live) => live.run.model.encode(sampleOf(live).map(({ text }) => text)));
  }

  place({ id, maps, text }: { id: string; maps: Maps; text: string }): Promise<Placement> {
    return this.#read(id, (live) => placeSentence(live.run, sampleOf(live), maps, text));
  }

  rewrite(
    request: { id: string; texts: string[]; target: StyleTarget; beam?: number },
    { onProgress, signal }: Watch,
  ): Promise<string[]> {
    const { id, texts, target, beam } = request;
    return this.#read(id, async ({ run }) => {
      const rewrites: string[] = [];
      for (const some of chunked(texts, REWRITES_AT_ONCE)) {
        signal?.throwIfAborted();
        rewrites.push(...(await rewrite(run, some, target, beam)));
        onProgress?.({ task: 'Rewriting', done: rewrites.length, total: texts.length });
        await yieldToEvents();
      }
      return rewrites;
    });
  }

  unknownWords({ id, text }: { id: string; text: string }): string[] {
    return this.#live(id).run.model.unknownWords(text);
  }

  evaluate(
    { id, options }: { id: string; options: Partial<EvaluationOptions> },
    watch: Watch,
  ): Promise<Report> {
    return this.#read(id, async ({ run }) => {
      const { evaluate } = await import('../../evaluation/evaluate.ts');
      return evaluate(run, options, watch);
    });
  }

  detectParaphrases(
    { id, request }: { id: string; request: ParaphraseRequest },
    watch: Watch,
  ): Promise<ParaphraseReport> {
    return this.#read(id, async ({ run }) => {
      const { detectParaphrases } = await import('../../evaluation/paraphrase.ts');
      return detectParaphrases(run, request, watch);
    });
  }

  #live(id: string): LiveRun {
    const live = this.#runs.get(id);
    if (live) return live;
    throw new InputError('The run was closed before it could answer.');
  }

  #read<T>(id: string, job: (live: LiveRun) => Promise<T>): Promise<T> {
    const live = this.#live(id);
    return live.read(() => job(live));
  }
}

function sampleOf(live: LiveRun): SampleSentence[] {
  if (hasText(live)) return live.sample;
  throw new InputError(
    "This run was saved without its corpus, so its maps' sentences are unknown.",
  );
}
