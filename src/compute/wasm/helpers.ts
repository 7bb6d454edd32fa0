/**
 * Starts helper threads: Web Workers in a browser, worker threads under Node. Each starts from text
 * and not from a file, so that it is the same from source and from any bundle.
 */
import { type Invitation, joinPool } from './thread.ts';
import { nodeModule } from './platform.ts';

export interface Helper {
  /** Rejects if the thread could not start. */
  ready: Promise<unknown>;
  stop(): void;
}

/** A worker whose script or message is lost on the way says nothing at all. */
const START_PATIENCE_MS = 30_000;

export function startHelper(invitation: Invitation): Helper {
  const threads = nodeModule('node:worker_threads');
  const { ready, stop } = threads
    ? startNodeHelper(threads, invitation)
    : startWebHelper(invitation);
  const inTime = new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('it did not answer')), START_PATIENCE_MS);
    void ready.then(resolve, reject).finally(() => clearTimeout(timer));
  });
  return { ready: inTime, stop };
}

function startWebHelper(invitation: Invitation): Helper {
  const script = `onmessage = ({ data }) => {
    const member = (${joinPool.toString()})(data);
    postMessage('ready');
    member.serve();
  };`;
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  const worker = new Worker(url);
  const ready = new Promise((resolve, reject) => {
    worker.addEventListener('message', resolve);
    worker.addEventListener('error', (event) =>
      reject(new Error(event.message || 'its script did not load')),
    );
    worker.postMessage(invitation);
  });
  return { ready: ready.finally(() => URL.revokeObjectURL(url)), stop: () => worker.terminate() };
}

function startNodeHelper(
  threads: typeof import('node:worker_threads'),
  workerData: Invitation,
): Helper {
  const script = `
    const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads');
    const member = (${joinPool.toString()})(workerData);
    parentPort.postMessage('ready');
    member.serve();`;
  const worker = new threads.Worker(script, { eval: true, workerData, execArgv: [] });
  const ready = new Promise((resolve, reject) =>
    worker.once('message', resolve).once('error', reject),
  );
  return { ready: ready.finally(() => worker.unref()), stop: () => void worker.terminate() };
}
