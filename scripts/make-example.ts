/** Records the example that ships with the studio: the classroom preset, as it is. */
import { writeFile } from 'node:fs/promises';
import { unzipSync, zipSync } from 'fflate';
import { openLocally } from '../src/engine/local.ts';
import { newRun } from '../src/engine/state.ts';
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

const run = await openLocally(await newRun({ preset: 'classroom' }), { backend: 'wasm' });
await run.train();
await writeFile(EXAMPLE, asExample(run.stateAt(await run.checkpoint())));
