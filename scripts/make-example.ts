/** Records the example that ships with the studio: the classroom preset, as it is. */
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { newRun, trainToFile } from '../src/cli/train-run.ts';
import { writeRunFile } from '../src/storage/run-file.ts';
import { withoutText } from '../src/storage/history.ts';
import type { SavedRun } from '../src/storage/record.ts';

const EXAMPLE = new URL('../public/example.unbraid', import.meta.url);

/** Every visitor downloads it, so it leaves out what the studio can do without. */
function asExample({ record, checkpoint, history }: SavedRun): Uint8Array {
  // A finished run has no use for Adam's moments, and those of a new optimiser compress to nothing.
  const { method } = checkpoint;
  for (const { data } of Object.values(method.optimiser)) data.fill(0);
  method.counters = { ...method.counters, encoderSteps: 0, criticSteps: 0 };

  const file = writeRunFile({
    record: { ...record, name: 'Example', recorded: true },
    checkpoint,
    // The studio finds the sample's sentences again in the built-in corpus.
    history: { ...history, sample: withoutText(history).sample },
    corpus: null,
  });
  return zipSync(unzipSync(file), { level: 9 });
}

const scratch = await mkdtemp(join(tmpdir(), 'unbraid-example-'));
try {
  const start = await newRun({ preset: 'classroom' });
  const run = await trainToFile(start, { out: join(scratch, 'run.unbraid'), backend: 'wasm' });
  await writeFile(EXAMPLE, asExample(run));
} finally {
  await rm(scratch, { recursive: true });
}
