/** Records the example that ships with the studio: the classroom preset, as it is. */
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { newRun, trainToFile } from '../src/cli/train-run.ts';
import { writeRunFile } from '../src/storage/run-file.ts';

const EXAMPLE = new URL('../public/example.unbraid', import.meta.url);

const scratch = await mkdtemp(join(tmpdir(), 'unbraid-example-'));
try {
  const start = await newRun({ preset: 'classroom', name: 'Example' });
  const run = await trainToFile(start, { out: join(scratch, 'run.unbraid'), backend: 'wasm' });
  await writeFile(EXAMPLE, writeRunFile({ ...run, record: { ...run.record, recorded: true } }));
} finally {
  await rm(scratch, { recursive: true });
}
