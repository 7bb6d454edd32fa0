/** `npm run bench:endurance`: what a long run and a large corpus cost, under Node. */
import * as tf from '@tensorflow/tfjs';
import { Command, Option } from 'commander';
import { openLocally } from '../src/engine/local.ts';
import { Run } from '../src/engine/run.ts';
import { newRun } from '../src/engine/state.ts';
import { wholeNumber } from '../src/support/node/flags.ts';
import { loadBuiltInCorpus } from '../src/corpus/built-in.ts';
import type { Corpus } from '../src/corpus/corpus.ts';
import type { SettingChanges } from '../src/methods/settings.ts';
import { range } from '../src/support/arrays.ts';
import { median } from './race.ts';
import { aligned, describeMachine } from './table.ts';

/** An autoencoder that is small enough for a software adapter. Its sentences still vary in length. */
const TINY: SettingChanges = {
  method: 'seq2seq',
  batchSize: 4,
  maxLength: 6,
  vocabularySize: 16,
  embeddingSize: 8,
  hiddenSize: 8,
};

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(2);

function javaScriptBytes(): number {
  // Array buffers are swept after a collection, and counted as free only after the next.
  gc!();
  gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

async function longRun(backend: 'wasm' | 'webgpu', steps: number): Promise<string[][]> {
  const changes = { steps, ...(backend === 'webgpu' && TINY) };
  const run = await openLocally(await newRun({ changes }), { backend });
  const lines = [['step', 'tensors', 'backend MB', 'JavaScript MB', 'process MB']];
  for (const tenths of range(10)) {
    const until = Math.ceil(((tenths + 1) * steps) / 10);
    await run.train({ until, frames: 0 });
    const memory: tf.MemoryInfo & { heapReserved?: number; numBytesAllocatedInGPU?: number } =
      tf.memory();
    const reserved = memory.heapReserved ?? memory.numBytesAllocatedInGPU!;
    const sizes = [reserved, javaScriptBytes(), process.memoryUsage.rss()].map(megabytes);
    lines.push([`${run.step}`, `${memory.numTensors}`, ...sizes]);
    console.error(lines.at(-1)!.join(' '));
  }
  return lines;
}

/** Each copy has strings of its own, as sentences from a file would. */
function repeated(corpus: Corpus, times: number): Corpus {
  const { sentences } = corpus;
  const copies = range(times).flatMap((copy) =>
    sentences.map((one) => ({ ...one, group: one.group! + copy * sentences.length })),
  );
  return { ...corpus, sentences: structuredClone(copies) };
}

function takeStep(run: Run): Promise<void> {
  return run.read((learner) => {
    learner.takeStep();
    return run.backend.caughtUp();
  });
}

async function largeCorpus(): Promise<string[][]> {
  const STEPS = 300;
  const builtIn = await loadBuiltInCorpus();
  const trials = [];
  for (const times of [1, 10]) {
    const [before, start] = [javaScriptBytes(), performance.now()];
    const run = await openLocally(await newRun({}, repeated(builtIn, times)), { backend: 'wasm' });
    await takeStep(run);
    const seconds = (performance.now() - start) / 1000;
    trials.push({ run, seconds, bytes: javaScriptBytes() - before, durations: [] as number[] });
  }
  for (let step = 0; step < STEPS; step++) {
    for (const { run, durations } of trials) {
      const start = performance.now();
      await takeStep(run);
      durations.push(performance.now() - start);
    }
  }
  return [
    ['sentences', 'text MB', 'memory MB', 'seconds to start', 'ms a step'],
    ...trials.map(({ run: { corpus }, seconds, bytes, durations }) => [
      `${corpus!.sentences.length}`,
      megabytes(corpus!.sentences.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0)),
      megabytes(bytes),
      seconds.toFixed(1),
      median(durations).toFixed(1),
    ]),
  ];
}

const print = (lines: string[][]): void => console.log(`${describeMachine()}\n\n${aligned(lines)}`);

const command = new Command('bench:endurance');
command
  .command('memory')
  .description('memory through a long `classroom` run, which on webgpu has a tiny model')
  .addOption(new Option('--backend <name>').choices(['wasm', 'webgpu']).default('wasm'))
  .option('--steps <n>', 'how long a run', wholeNumber(10), 10_000)
  .action(async ({ backend, steps }) => print(await longRun(backend, steps)));
command
  .command('corpus')
  .description('time and memory on the built-in corpus, and on ten times as much')
  .action(async () => print(await largeCorpus()));
await command.parseAsync();
