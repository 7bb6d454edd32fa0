/** `npm run bench:gpu-time`: where a step's time goes on a real GPU, and whether its losses are `wasm`'s. */
import { Command } from 'commander';
import { startBackend, startGpu } from '../src/compute/backend.ts';
import { setTiling } from '../src/compute/webgpu/tiling.ts';
import { fastestTiling } from '../src/compute/webgpu/timing.ts';
import { Learner } from '../src/engine/learner.ts';
import { newRun } from '../src/engine/state.ts';
import { nodeResources } from '../src/storage/node/resources.ts';
import { groupBy, range, sum } from '../src/support/arrays.ts';
import { median } from './race.ts';
import { aligned, describeMachine } from './table.ts';
import { startTimedGpu } from './timed-gpu.ts';

const COMPARED_STEPS = 3;
const LAPS = 7;
const STEPS_A_LAP = 10;

const flags = new Command('bench:gpu-time')
  .option('--preset <name>', 'the run', 'classroom')
  .option('--changes <json>', 'to its settings', (json) => JSON.parse(json), {})
  .option('--list', "list a step's dispatches")
  .parse()
  .opts<{ preset: string; changes: Record<string, string>; list?: true }>();

const { record, corpus } = await newRun({ preset: flags.preset, changes: flags.changes });
const source = { settings: record.settings, styles: corpus!.styles, corpus, checkpoint: null };
const open = (): Promise<Learner> => Learner.open({ ...source, resources: nodeResources() });

async function train(learner: Learner, steps: number): Promise<number[]> {
  for (const _ of range(steps)) {
    await learner.prepareStep();
    learner.takeStep();
  }
  return Object.values(await learner.readLosses());
}

async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

await startBackend('wasm');
const onWasm = await open();
const expected = await train(onWasm, COMPARED_STEPS);
const wasmMs = (await millisecondsOf(() => train(onWasm, COMPARED_STEPS))) / COMPARED_STEPS;
onWasm.dispose();

const gpu = await startGpu();
const tiling = await fastestTiling(gpu);
setTiling(tiling);
const learner = await open();
let found: number[] = [];
const firstMs = await millisecondsOf(async () => (found = await train(learner, COMPARED_STEPS)));
const gaps = found.map((loss, i) => Math.abs(loss - expected[i]) / (1 + Math.abs(expected[i])));
await train(learner, 3 * STEPS_A_LAP);
const laps: number[] = [];
for (const _ of range(LAPS)) laps.push(await millisecondsOf(() => train(learner, STEPS_A_LAP)));
console.log(`${describeMachine()}; ${gpu.detail}; ${flags.preset}
tiles of up to ${tiling.largestTile}, for ${tiling.enoughGroups} workgroups
the first ${COMPARED_STEPS} steps, with compiling: ${firstMs.toFixed(0)} ms
their losses differ from wasm's by at most ${Math.max(...gaps).toExponential(1)}
a step: ${(median(laps) / STEPS_A_LAP).toFixed(1)} ms, against ${wasmMs.toFixed(1)} on wasm\n`);

learner.dispose();
const timeDispatches = await startTimedGpu();
setTiling(tiling);
const timedLearner = await open();
await train(timedLearner, STEPS_A_LAP);
await timedLearner.prepareStep();
const timed = await timeDispatches(() => timedLearner.takeStep());
const kinds = [...groupBy(timed, ({ name }) => name)]
  .map(([name, own]) => ({ name, count: own.length, ms: sum(own.map(({ ms }) => ms)) }))
  .sort((a, b) => b.ms - a.ms);

if (flags.list) {
  const rows = timed.map(({ name, workgroups, flop, ms }) => [
    name,
    String(workgroups),
    (flop / 1e6).toFixed(1),
    ms.toFixed(3),
  ]);
  console.log(`${aligned([['dispatch', 'workgroups', 'MFLOP', 'ms'], ...rows])}\n`);
}
const rows = kinds.map(({ name, count, ms }) => [name, String(count), ms.toFixed(3)]);
console.log(`${aligned([['shader', 'dispatches', 'ms'], ...rows])}

${timed.length} dispatches, each timed alone: ${sum(timed.map(({ ms }) => ms)).toFixed(2)} ms`);
process.exit();
