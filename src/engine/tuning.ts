/** Times the few ways to tile a product on the user's own GPU, and remembers the best. */
import { z } from 'zod';
import type { GpuBackend } from '../compute/backend.ts';
import { isSoftware, namesOf } from '../compute/webgpu/adapter.ts';
import { setTiling, type Tiling } from '../compute/webgpu/tiling.ts';
import { fastestTiling, probe } from '../compute/webgpu/timing.ts';
import { memoOf } from './memo.ts';

/** With a slower GPU, the tuning would keep the user waiting. */
const MOST_PROBE_MS = 50;

const tilingSchema = z.object({ largestTile: z.literal([32, 64]), enoughGroups: z.int().min(1) });

/** Gives null, and leaves the first of `TILINGS`, where timing would say nothing about a GPU. */
export async function tune(gpu: GpuBackend, { anew = false } = {}): Promise<Tiling | null> {
  if (isSoftware(gpu.adapter)) return null;
  const memo = memoOf<Tiling>(['tiling', namesOf(gpu.adapter)], tilingSchema);
  let best = anew ? undefined : await memo.recall();
  if (!best) {
    if ((await probe(gpu)) > MOST_PROBE_MS) return null;
    await memo.remember((best = await fastestTiling(gpu)));
  }
  setTiling(best);
  return best;
}
