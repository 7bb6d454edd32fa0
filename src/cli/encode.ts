/** `unbraid encode`. */
import type { Command } from 'commander';
import { rowOf } from '../support/vectors.ts';
import { addBackendFlags, type BackendFlags } from '../support/node/flags.ts';
import { batchesOfLines } from './lines.ts';
import { print } from '../support/node/terminal.ts';

export function register(program: Command): void {
  const command = program
    .command('encode')
    .description('read a sentence a line, and write its style and content vectors as a JSON line')
    .argument('<run>', 'a run file')
    .action(encode);
  addBackendFlags(command);
}

async function encode(path: string, flags: BackendFlags): Promise<void> {
  const { openRunFile } = await import('./open-run.ts');
  const { run } = await openRunFile(path, flags);
  for await (const texts of batchesOfLines(process.stdin)) {
    const encoded = await run.model.encode(texts);
    const spaces = [encoded.style, encoded.content];
    for (const row of texts.keys()) {
      // A baseline has no style space, so its style vector has no numbers.
      const [style, content] = spaces.map((vectors) => (vectors ? [...rowOf(vectors, row)] : []));
      await print(JSON.stringify({ style, content }));
    }
  }
}
