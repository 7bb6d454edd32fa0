/** `npm run bench:gpu`: what a run asks of a GPU. These are counts and host time, so it needs none. */
import * as tf from '@tensorflow/tfjs';
import { Command } from 'commander';
import { startBackend } from '../src/compute/backend.ts';
import type { Gpu } from '../src/compute/webgpu/gpu.ts';
import type { Job } from '../src/compute/webgpu/shader.ts';
import { Learner } from '../src/engine/learner.ts';
import { newRun } from '../src/engine/state.ts';
import { Observer } from '../src/evaluation/observer.ts';
import { chooseSample } from '../src/evaluation/sample.ts';
import { nodeResources } from '../src/storage/node/resources.ts';
import { range, sum } from '../src/support/arrays.ts';
import { wholeNumber } from '../src/support/node/flags.ts';
import { median } from './race.ts';
import { startStubGpu } from './stub-gpu.ts';
import { aligned, describeMachine } from './table.ts';

const WARM_UP = { webgpu: 200, wasm: 40 };
const ROUNDS = 9;
const STEPS_A_LAP = { webgpu: 40, wasm: 8 };
const LARGE_FLOP = 1e7;
const ENOUGH_GROUPS = 64;

const flags = new Command('bench:gpu')
  .option('--preset <name>', 'the run', 'classroom')
  .option('--bindings <n>', 'storage buffers a shader; every GPU has 8', wholeNumber(8), 8)
  .option('--list', "list a step's dispatches")
  .parse()
  .opts<{ preset: string; bindings: number; list?: true }>();

const { record, corpus } = await newRun({ preset: flags.preset });
const source = { settings: record.settings, styles: corpus!.styles, corpus, checkpoint: null };
const open = (): Promise<Learner> => Learner.open({ ...source, resources: nodeResources() });
await startBackend('wasm', { threads: 1 });
const wasm = await open();
const tally = await startStubGpu(flags.bindings);
const runs = { wasm, webgpu: await open() };

/** The processor's milliseconds a step, which other programs disturb less than they do the clock. */
async function lap(backend: keyof typeof runs, steps: number): Promise<number> {
  await tf.setBackend(backend);
  const start = process.cpuUsage();
  for (const _ of range(steps)) {
    await runs[backend].prepareStep();
    runs[backend].takeStep();
    await runs[backend].model.readLosses();
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / steps;
}

async function traceStep(): Promise<{ name: string; jobs: Job[] }[]> {
  const gpu = tf.backend() as Gpu;
  const trace: { name: string; jobs: Job[] }[] = [];
  const { run } = gpu;
  gpu.run = (shader) => {
    run.call(gpu, shader);
    trace.push({ name: shader.name, jobs: shader.jobs.filter((job) => !!job) });
  };
  runs.webgpu.takeStep();
  gpu.run = run;
  await gpu.commands.caughtUp();
  return trace;
}

/** On `wasm`, whose numbers are real: how often a frame must wait for a read to ask for the next. */
async function readsInARow(): Promise<number> {
  await tf.setBackend('wasm');
  const backend = tf.backend();
  const { read } = backend;
  let [waits, arrival] = [0, null as Promise<unknown> | null];
  backend.read = async (dataId) => {
    const values = read.call(backend, dataId);
    await (arrival ??= new Promise((resolve) => {
      waits++;
      setTimeout(() => resolve((arrival = null)));
    }));
    return values;
  };
  const observer = new Observer(wasm, chooseSample(corpus!));
  await observer.snapshot(await wasm.readLosses());
  backend.read = read;
  return waits;
}

await lap('webgpu', WARM_UP.webgpu);
const before = tally.dispatches;
const trace = await traceStep();
const { dispatches, pipelines } = tally;
await lap('wasm', WARM_UP.wasm);
const laps: number[][] = [];
for (const _ of range(ROUNDS)) {
  laps.push([await lap('webgpu', STEPS_A_LAP.webgpu), await lap('wasm', STEPS_A_LAP.wasm)]);
}

const flopOf = (jobs: Job[]): number => sum(jobs.map(({ cost = 0 }) => cost));
if (flags.list) {
  const rows = trace.map(({ name, jobs }) => [
    name,
    jobs.map(({ groups }) => groups).join(' + '),
    (flopOf(jobs) / 1e6).toFixed(2),
  ]);
  console.log(`${aligned([['dispatch', 'workgroups', 'MFLOP'], ...rows])}\n`);
}
const starved = trace.flatMap(({ name, jobs }) =>
  jobs
    .filter((job) => flopOf([job]) > LARGE_FLOP && job.groups < ENOUGH_GROUPS)
    .map(({ groups }) => `${name} (${groups})`),
);
const [hostMs, wasmMs] = [0, 1].map((i) => median(laps.map((pair) => pair[i])).toFixed(1));
const share = (100 * median(laps.map(([host, whole]) => host / whole))).toFixed(1);
console.log(`${describeMachine()}; ${flags.preset}, ${flags.bindings} storage buffers a shader
dispatches a step: ${dispatches - before}
pipelines: ${pipelines}
jobs above 10 MFLOP with under ${ENOUGH_GROUPS} workgroups: ${starved.join(', ') || 'none'}
JavaScript of a step: ${hostMs} ms, ${share}% of a one-thread wasm step (${wasmMs} ms)
reads in a row for a frame at step ${wasm.step}: ${await readsInARow()}`);
