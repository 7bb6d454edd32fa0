/** Tabs under Node: the real studio, storage and analysis, on message channels and a fake trainer. */
import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { onTestFinished, vi } from 'vitest';
import { toJsonBytes } from '../../src/support/json.ts';
import { serveAnalysis } from '../../src/studio/analysis/service.ts';
import { createStudio } from '../../src/studio/create-studio.ts';
import { serveStorage } from '../../src/studio/storage/service.ts';
import { toyCorpus } from '../support/toy-corpus.ts';
import { serveFakeTrainer } from './fake-trainer.ts';

/** Waits for the assertions in `check` to hold. */
export const eventually = (check) => vi.waitFor(check, { interval: 2, timeout: 30_000 });

class FakeWorker extends EventTarget {
  /** What the page has sent to it. */
  sent = [];
  #channel = new MessageChannel();
  #lifetime = new AbortController();

  /** `isHeld` picks the messages that wait on their way to the worker, until `deliver`. */
  constructor(serve, isHeld) {
    super();
    const { port1, port2 } = this.#channel;
    this.held = [];
    this.isHeld = isHeld;
    port1.onmessage = ({ data }) => this.dispatchEvent(new MessageEvent('message', { data }));
    serve(port2, this.#lifetime.signal);
  }

  postMessage(message, options) {
    this.sent.push(message);
    const copy = structuredClone(message, options);
    if (this.isHeld(copy)) this.held.push(copy);
    else this.#channel.port1.postMessage(copy);
  }

  deliver() {
    for (const message of this.held.splice(0)) this.#channel.port1.postMessage(message);
  }

  terminate() {
    this.#lifetime.abort();
    this.#channel.port1.onmessage = null;
    this.#channel.port1.close();
  }

  crash() {
    this.dispatchEvent(Object.assign(new Event('error'), { message: 'injected' }));
  }
}

/** One tab's view of Web Locks. A tab that closes loses those that it holds. */
function locksOf(held, closed) {
  const clientId = crypto.randomUUID();
  closed.addEventListener('abort', () => {
    for (const lock of held.values()) if (lock.clientId === clientId) lock.release();
  });
  return {
    query: async () => ({ held: [...held.values()] }),
    async request(name, ...rest) {
      const [hold, { mode = 'exclusive', ifAvailable = false } = {}] = rest.reverse();
      if (ifAvailable && held.has(name)) return hold(null);
      while (held.has(name)) await held.get(name).released;
      if (closed.aborted) return new Promise(() => {});
      const lock = { name, mode, clientId };
      lock.released = new Promise((resolve) => {
        lock.release = () => resolve(held.get(name) === lock && held.delete(name));
      });
      held.set(name, lock);
      return Promise.resolve(hold(lock)).finally(lock.release);
    },
  };
}

/** A new profile, with the toy corpus stored and one tab open. */
export async function openBrowser() {
  globalThis.indexedDB = new IDBFactory();
  const script = { stopAt: Infinity, trained: [], holdsBack: () => false };
  const [locks, preferences, channelName] = [new Map(), new Map(), crypto.randomUUID()];

  async function openTab() {
    const closing = new AbortController();
    const channel = new BroadcastChannel(channelName);
    const workers = {};
    const downloads = [];
    const spawner = (name, serve) => () =>
      (workers[name] = new FakeWorker(serve, (message) => script.holdsBack(message)));
    const { studio, studioStore } = createStudio({
      workers: {
        trainer: spawner('trainer', (port, lifetime) => serveFakeTrainer(port, script, lifetime)),
        storage: spawner('storage', serveStorage),
        analysis: spawner('analysis', serveAnalysis),
      },
      cores: 16,
      channel,
      locks: locksOf(locks, closing.signal),
      recall: (key) => preferences.get(key) ?? null,
      remember: (key, value) => preferences.set(key, value),
      download: (name) => downloads.push(name),
    });
    const close = () => {
      for (const worker of Object.values(workers)) worker.terminate();
      channel.close();
      channel.postMessage = () => {};
      closing.abort();
    };
    onTestFinished(close);
    await studio.start();

    const state = studioStore.getState;
    const run = (id) => state().runs.find(({ record }) => record.id === id);
    const notice = (words) => state().notices.find(({ text }) => words.test(text));
    return {
      ...{ studio, state, run, notice, workers, downloads, close },
      frameSteps: (id) => run(id).history?.frames.map(({ step }) => step),
      /** Presses the button of a notice, which also dismisses it. */
      act(words) {
        const { id, action } = notice(words);
        studio.dismiss(id);
        return action.run();
      },
    };
  }

  const tab = await openTab();
  const corpusId = await tab.studio.addCorpusJson(toJsonBytes(toyCorpus()));
  const request = (name, steps = 10) => ({
    corpusId,
    preset: 'classroom',
    name,
    changes: { steps },
  });
  return { tab, openTab, script, corpusId, request };
}
