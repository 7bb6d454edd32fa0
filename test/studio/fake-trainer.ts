/** A trainer with no model: it counts steps, as far as the test lets it. */
import { moving, Peer } from '../../src/studio/rpc/peer.ts';
import { DivergenceError } from '../../src/support/errors.ts';
import { blobs, split } from '../math/clouds.ts';

const SAVE_EVERY = 4;
const SAMPLE = [{ text: 'So a dog sees bread.', style: 0, partner: null }];

function snapshotAt(step, spoilt) {
  const [fitting, heldOut] = split(blobs(24, 3, 2, 1 + step), 12);
  const labels = {
    styleCount: 2,
    fitting: fitting.labels,
    heldOut: Array.from(heldOut.labels, (style) => ({ style, partner: null })),
  };
  if (spoilt) heldOut.vectors.data[0] = NaN;
  const content = { fitting: fitting.vectors, heldOut: heldOut.vectors };
  return { step, losses: {}, rewrites: [], labels, style: null, content, adversaryGuesses: null };
}

function checkpointAt(step) {
  const weights = { count: { shape: [1], data: Float32Array.of(step) } };
  const method = { weights, optimiser: {}, vocabulary: [], counters: {} };
  return { step, random: [1, 2, 3, 4], method };
}

/**
 * `script` is the test's: training waits at `stopAt` and diverges at `divergeAt`, the snapshot of
 * `spoilAt` holds a NaN, and `trained` lists the names of the runs that were asked to train.
 * With `hasGpu`, a GPU wins the race, and it alone diverges at `garbleAt`.
 */
export function serveFakeTrainer(port, script, lifetime) {
  const page = new Peer(port);
  const runs = new Map();
  let name;
  const observe = ({ id }) => {
    const { step } = runs.get(id);
    void page.call('analyse', moving({ id, snapshot: snapshotAt(step, step === script.spoilAt) }));
  };
  page.serve({
    start({ choice, corpusJson }) {
      script.raced ||= Boolean(corpusJson);
      const timed = script.hasGpu && script.raced;
      name = timed && choice === 'auto' ? 'webgpu' : 'wasm';
      return { name, detail: 'fake', timed };
    },
    open({ record, checkpoint }) {
      runs.set(record.id, { record, step: checkpoint?.method.weights.count.data[0] ?? 0 });
      return { sample: SAMPLE, nextPhase: 'all' };
    },
    close: (id) => void runs.delete(id),
    checkpoint: ({ id }) => checkpointAt(runs.get(id).step),
    answer: () => [],
    observe,
    async train({ id, amount }, { signal }) {
      const run = runs.get(id);
      const until = amount === 'all' ? run.record.settings.steps : run.step + 1;
      const save = () => page.call('save', { id, checkpoint: checkpointAt(run.step) });
      script.trained.push(run.record.name);
      while (run.step < until && !signal.aborted && !lifetime.aborted) {
        await new Promise((resolve) => setTimeout(resolve));
        if (run.step >= script.stopAt) continue;
        const step = ++run.step;
        if (step === script.divergeAt || (step === script.garbleAt && name === 'webgpu')) {
          throw new DivergenceError('The loss was NaN.');
        }
        const points = [{ step, losses: { loss: 1 / step } }];
        void page.call('advanced', { id, step, nextPhase: 'all', secondsLeft: 1, points });
        if (step % SAVE_EVERY === 0 && step < until) await save();
      }
      await save();
      observe({ id });
    },
  });
}
