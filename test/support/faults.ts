/** Injects faults into the studio's workers, from outside: the product has no hooks for tests. */
import { workerNamed } from './studio.ts';

/** Runs `prepare` in each worker of this name before its own code, from the next page load on. */
export function beforeWorkerStarts(page, name, prepare) {
  const prelude = `if (self.name === '${name}') (${prepare})();\n`;
  return page.context().route(`**/assets/${name}-*.js`, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: prelude + (await response.text()) });
  });
}

export async function inWorker(page, name, job, argument = undefined) {
  return (await workerNamed(page, name)).evaluate(job, argument);
}

export function crash(page, name) {
  return inWorker(page, name, () => {
    setTimeout(() => {
      throw new Error('injected');
    });
  });
}

/**
 * Stops the storage worker dead in its next save of a checkpoint, just after it has asked to write to
 * `store`. Gives a promise, `frozen`, of that moment.
 */
export async function freezeNextSave(page, store) {
  await page.evaluate(() => {
    const channel = new BroadcastChannel('test');
    self.frozen = new Promise((resolve) => (channel.onmessage = () => resolve(channel.close())));
  });
  await inWorker(
    page,
    'storage',
    (name) => {
      const channel = new BroadcastChannel('test');
      const { put } = IDBObjectStore.prototype;
      let saving = false;
      IDBObjectStore.prototype.put = function (...args) {
        const request = put.apply(this, args);
        saving ||= this.name === 'chunks';
        if (!saving || this.name !== name) return request;
        channel.postMessage('frozen');
        return Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      };
    },
    store,
  );
  return { frozen: page.evaluate(() => self.frozen) };
}
