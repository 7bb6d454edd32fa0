/** Times dense layers on the current GPU. */
import * as tf from '@tensorflow/tfjs';
import type { Backend } from '../backend.ts';
import { linear } from '../ops/index.ts';
import { setTiling, TILINGS, type Tiling } from './tiling.ts';

/** Of a dense layer: rows, inputs, outputs. */
type Layer = [number, number, number];

/** 0.1 GFLOP, forward and backward. */
const PROBE: Layer[] = [[256, 256, 256]];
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

/** The milliseconds that one small layer takes, with the wait for it. The first lap also compiles. */
export function probe(gpu: Backend): Promise<number> {
  return withLayers(PROBE, gpu, async (lap) => Math.min(await lap(1), await lap(1), await lap(1)));
}

export function fastestTiling(gpu: Backend): Promise<Tiling> {
  return withLayers(LAYERS, gpu, fastest);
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
  gpu: Backend,
  time: (lap: Lap) => Promise<T>,
): Promise<T> {
  const operands = layers.map(([rows, inputs, outputs]) => ({
    x: tf.ones([rows, inputs]),
    weight: tf.ones([outputs, inputs]),
    dy: tf.ones([rows, outputs]),
  }));
  const bothWays = tf.grads((x, weight) => linear(x, weight, null));
  try {
    return await time(async (repeats) => {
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
