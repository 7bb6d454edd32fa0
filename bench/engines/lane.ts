/** Answers a lane's requests, in the worker or process that holds the engine. */
import type { Resources } from '../../src/models/model.ts';
import { messageOf } from '../../src/support/errors.ts';
import { yieldToEvents } from '../../src/support/progress.ts';
import type { Lap, Reply, Request } from '../entry.ts';
import type { EngineName } from '../names.ts';
import type { Engine, Stepper } from './engine.ts';

/** One to a lane, since Unbraid and stock TF.js both have a backend called `wasm`. */
const LOADERS: Partial<Record<EngineName, () => Promise<{ open: Engine }>>> = {
  unbraid: () => import('./unbraid.ts'),
  'jax-js': () => import('./jax/index.ts'),
  tfjs: () => import('./tfjs/index.ts'),
  'transformers.js': () => import('./transformers.ts'),
};

interface Tally {
  dispatches: number;
  lastAt: number;
}

/** Counts at WebGPU's own door, so that every engine is counted alike. */
function watchDispatches(): Tally {
  const tally = { dispatches: 0, lastAt: 0 };
  const { prototype } = GPUComputePassEncoder;
  const { dispatchWorkgroups } = prototype;
  prototype.dispatchWorkgroups = function (...groups) {
    tally.dispatches++;
    tally.lastAt = performance.now();
    return dispatchWorkgroups.apply(this, groups);
  };
  return tally;
}

async function lap(stepper: Stepper, steps: number, tally: Tally | null): Promise<Lap> {
  const [start, before] = [performance.now(), tally?.dispatches ?? 0];
  for (let step = 0; step < steps; step++) {
    await stepper.step();
    await yieldToEvents();
  }
  const loss = await stepper.finish();
  const end = performance.now();
  return {
    ms: (end - start) / steps,
    hostMs: ((tally?.lastAt ?? end) - start) / steps,
    dispatches: tally && (tally.dispatches - before) / steps,
    loss,
  };
}

export function answerer(resources: Resources): (request: Request) => Promise<Reply> {
  let stepper: Stepper;
  let tally: Tally | null = null;
  return async (request) => {
    try {
      if ('steps' in request) return await lap(stepper, request.steps, tally);
      const { open } = await LOADERS[request.open.engine]!();
      stepper = await open(request.open, resources);
      if (request.open.backend === 'webgpu') tally = watchDispatches();
      return { device: stepper.device };
    } catch (error) {
      return { error: messageOf(error) };
    }
  };
}
