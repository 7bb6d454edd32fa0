/** The page's end of the analyst worker. Training never waits for anything here. */
import type { AnalystReply, AnalystRequest, Snapshot } from '../../evaluation/snapshot.ts';
import { WorkerError } from '../../support/errors.ts';
import { noteFrame, publishFrame } from '../history.ts';
import { findRun, notify } from '../store.ts';
import { crashOf, Watchdog } from '../rpc/supervised.ts';

const PATIENCE_MS = 60_000;

interface Awaited {
  snapshot: Snapshot;
  retried: boolean;
  waiters: (() => void)[];
}

let analyst: { worker: Worker; watchdog: Watchdog; knows: Set<string> } | null = null;
/** Each run's newest snapshot that has no frame yet. */
const awaited = new Map<string, Awaited>();

/** Resolves when this snapshot, or a newer one of the run, has been dealt with. */
export function analyse(runId: string, snapshot: Snapshot): Promise<void> {
  awaited.set(runId, { snapshot, retried: false, waiters: awaited.get(runId)?.waiters ?? [] });
  send({ type: 'snapshot', runId, snapshot });
  return analysed(runId);
}

export function analysed(runId: string): Promise<void> {
  return new Promise((resolve) => awaited.get(runId)?.waiters.push(resolve) ?? resolve());
}

export function isAnalysing(runId: string): boolean {
  return awaited.has(runId);
}

/** Lets the newest maps of a run that has stopped come to rest. */
export function settleMaps(runId: string): void {
  if (analyst?.knows.has(runId)) send({ type: 'settle', runId });
}

export function forgetAnalysis(runId: string): void {
  if (analyst?.knows.delete(runId)) analyst.worker.postMessage({ type: 'forget', runId });
  finish(runId);
}

function send(request: AnalystRequest): void {
  const { worker, watchdog, knows } = (analyst ??= start());
  const { runId } = request;
  const maps = findRun(runId)?.history?.frames.at(-1)?.maps;
  if (maps && !knows.has(runId)) worker.postMessage({ type: 'resume', runId, maps });
  knows.add(runId);
  worker.postMessage(request);
  if (awaited.size > 0) watchdog.expectWithin(PATIENCE_MS);
}

function start(): NonNullable<typeof analyst> {
  const worker = new Worker(new URL('../../../workers/analysis.ts', import.meta.url), {
    type: 'module',
    name: 'analysis',
  });
  worker.onmessage = ({ data }: MessageEvent<AnalystReply>) => receive(data);
  worker.onerror = (event) => {
    event.preventDefault();
    restart(crashOf('analysis', event));
  };
  const watchdog = new Watchdog(() => restart(new WorkerError('The analyst stopped answering.')));
  return { worker, watchdog, knows: new Set() };
}

function restart({ message }: WorkerError): void {
  analyst?.worker.terminate();
  analyst?.watchdog.stop();
  analyst = null;
  notify({ tone: 'warning', text: `${message} It was restarted, and training was not affected.` });
  for (const [runId, pending] of awaited) {
    if (pending.retried) finish(runId);
    else send({ type: 'snapshot', runId, snapshot: pending.snapshot });
    pending.retried = true;
  }
}

function receive(reply: AnalystReply): void {
  const { runId } = reply;
  const history = findRun(runId)?.history;
  if (!history || !analyst?.knows.has(runId)) return finish(runId);

  if (reply.type === 'maps') {
    const newest = history.frames.at(-1);
    if (newest?.step !== reply.step) return;
    const frame = { ...newest, maps: reply.maps };
    noteFrame(runId, frame, history.sample);
    if (reply.settled) publishFrame(runId, frame);
    return;
  }

  const step = reply.type === 'frame' ? reply.frame.step : reply.step;
  const newestStep = awaited.get(runId)?.snapshot.step ?? -1;
  // The run has gone back to a checkpoint since this was asked for.
  if (step > newestStep) return;
  if (reply.type === 'frame') {
    noteFrame(runId, reply.frame, history.sample);
    publishFrame(runId, reply.frame);
  } else {
    notify({ tone: 'warning', text: `A frame could not be measured: ${reply.message}` });
  }
  if (step === newestStep) finish(runId);
}

function finish(runId: string): void {
  for (const resolve of awaited.get(runId)?.waiters ?? []) resolve();
  awaited.delete(runId);
  analyst?.watchdog.expectWithin(awaited.size > 0 ? PATIENCE_MS : Infinity);
}
