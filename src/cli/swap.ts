/** `unbraid swap`. */
import type { Command } from 'commander';
import { InputError } from '../support/errors.ts';
import { addBackendFlags, wholeNumber, type BackendFlags } from '../support/node/flags.ts';
import { printAsLine } from './lines.ts';

export function register(program: Command): void {
  const command = program
    .command('swap')
    .description('write each of two sentences in the style of the other, a line each')
    .argument('<run>', 'a run file')
    .argument('<first>', 'a sentence')
    .argument('<second>', 'another sentence')
    .option('--beam <n>', "candidates kept while writing (default: the run's)", wholeNumber(1, 16))
    .action(swap);
  addBackendFlags(command);
}

async function swap(
  path: string,
  first: string,
  second: string,
  flags: BackendFlags & { beam?: number },
): Promise<void> {
  if (first.trim() === '' || second.trim() === '') {
    throw new InputError('An empty sentence has neither style nor content to swap.');
  }
  const { openRunFile } = await import('../engine/on-disk.ts');
  const run = await openRunFile(path, flags);
  for (const [content, style] of [
    [first, second],
    [second, first],
  ]) {
    const [text] = await run.rewrite([content], { kind: 'sentence', text: style }, flags.beam);
    await printAsLine(text);
  }
}
