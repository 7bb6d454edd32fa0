/** `unbraid encode`. */
import type { Command } from 'commander';
import { asLists } from '../engine/vector-lists.ts';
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
  const { openRunFile } = await import('../engine/on-disk.ts');
  const run = await openRunFile(path, flags);
  for await (const texts of batchesOfLines(process.stdin)) {
    for (const vectors of asLists(await run.encode(texts))) await print(JSON.stringify(vectors));
  }
}
