/** Times the few ways to tile a product on the user's own GPU, and remembers the best. */
import * as tf from '@tensorflow/tfjs';
import { z } from 'zod';
import type { GpuBackend } from '../compute/backend.ts';
import { linear } from '../compute/ops/index.ts';
import { isSoftware, namesOf } from '../compute/webgpu/adapter.ts';
import { setTiling, TILINGS, type Tiling } from '../compute/webgpu/tiling.ts';
import { memoOf } from './memo.ts';

/** Of a dense layer: rows, inputs, outputs. */
type Layer = [number, number, number];

/** 0.1 GFLOP, forward and backward. */
const PROBE: Layer[] = [[256, 256, 256]];
/** With a slower GPU, the tuning would keep the user waiting. */
const MOST_PROBE_MS = 50;
/** An output layer, a GRU's inputs and a transformer's: 3 GFLOP. */
const LAYERS: Layer[] = [
  [896, 64, 3000],
  [1024, 256, 768],
  [512, 512, 512],
];
const LAP = { milliseconds: 20, mostRepeats: 16 };
const ROUNDS = 3;
/** A smaller gain may be noise. */
const WORTH_HAVING = 0.9;

const tilingSchema = z.object({ largestTile: z.literal([32, 64]), enoughGroups: z.int().min(1) });

/** The milliseconds that one small layer takes, with the wait for it. The first lap also compiles. */
export function probe(gpu: GpuBackend): Promise<number> {
  return withLayers(PROBE, gpu, async (lap) => Math.min(await lap(1), await lap(1), await lap(1)));
}

/** Gives null, and leaves the first of `TILINGS`, where timing would say nothing about a GPU. */
export async function tune(gpu: GpuBackend, { anew = false } = {}): Promise<Tiling | null> {
  if (isSoftware(gpu.adapter)) return null;
  const memo = memoOf<Tiling>(['tiling', namesOf(gpu.adapter)], tilingSchema);
  let best = anew ? undefined : await memo.recall();
  if (!best) {
    if ((await probe(gpu)) > MOST_PROBE_MS) return null;
    await memo.remember((best = await withLayers(LAYERS, gpu, fastest)));
  }
  setTiling(best);
  return best;
}

/** The milliseconds that the layers take, this many times over. */
type Lap = (repeats: number) => Promise<number>;

async function fastest(lap: Lap): Promise<Tiling> {
  // The first lap also uploads the layers.
  const once = Math.min(await lap(1), await lap(1));
  const repeats = Math.min(LAP.mostRepeats, Math.ceil(LAP.milliseconds / once));
  const times = TILINGS.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, candidate] of TILINGS.entries()) {
      setTiling(candidate);
      times[i] = Math.min(times[i], await lap(repeats));
    }
  }
  const least = Math.min(...times);
  return TILINGS[least < WORTH_HAVING * times[0] ? times.indexOf(least) : 0];
}

async function withLayers<T>(
  layers: Layer[],
  gpu: GpuBackend,
  use: (lap: Lap) => Promise<T>,
): Promise<T> {
  const operands = layers.map(([rows, inputs, outputs]) => ({
    x: tf.ones([rows, inputs]),
    weight: tf.ones([outputs, inputs]),
    dy: tf.ones([rows, outputs]),
  }));
  const bothWays = tf.grads((x, weight) => linear(x, weight, null));
  try {
    return await use(async (repeats) => {
      const start = performance.now();
      for (let i = 0; i < repeats; i++) {
        for (const { x, weight, dy } of operands) tf.dispose(bothWays([x, weight], dy));
      }
      await gpu.caughtUp();
      return performance.now() - start;
    });
  } finally {
    tf.dispose(operands);
  }
}
