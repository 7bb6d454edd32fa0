/** `unbraid rewrite`. */
import { Option, type Command } from 'commander';
import { targetOf } from '../engine/rewrite.ts';
import { methodOf } from '../methods/index.ts';
import { InputError } from '../support/errors.ts';
import { addBackendFlags, wholeNumber, type BackendFlags } from '../support/node/flags.ts';
import { batchesOfLines, printAsLine } from './lines.ts';
import { tell } from '../support/node/terminal.ts';

interface RewriteFlags extends BackendFlags {
  to?: string;
  like?: string;
  sample?: number;
  beam?: number;
}

export function register(program: Command): void {
  const command = program
    .command('rewrite')
    .description('read a sentence a line, and write it in another style')
    .argument('<run>', 'a run file')
    .option('--to <style>', "one of the corpus's styles")
    .addOption(
      new Option('--like <sentence>', 'take the style from this sentence').conflicts([
        'to',
        'sample',
      ]),
    )
    .option(
      '--sample <k>',
      'take the style from k training sentences (default: the whole style)',
      wholeNumber(1),
    )
    .option('--beam <n>', "candidates kept while writing (default: the run's)", wholeNumber(1, 16))
    .action(rewriteLines);
  addBackendFlags(command);
}

async function rewriteLines(path: string, flags: RewriteFlags): Promise<void> {
  const { openRunFile } = await import('../engine/on-disk.ts');
  const run = await openRunFile(path, flags);
  const { settings, corpus } = run.record;
  if (flags.to === undefined && flags.like === undefined) {
    const styles = corpus.styles.join(', ');
    throw new InputError(`Give --to STYLE or --like SENTENCE. This run's styles are: ${styles}.`);
  }
  const target = targetOf(flags, corpus.styles);
  if (methodOf(settings).rewrites === 'retrieved') {
    tell('This method cannot write, so each answer is the nearest sentence of the corpus.');
  }
  for await (const lines of batchesOfLines(process.stdin)) {
    for (const text of await run.rewrite(lines, target, flags.beam)) await printAsLine(text);
  }
}
