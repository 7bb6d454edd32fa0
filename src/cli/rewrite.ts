/** `unbraid rewrite`. */
import { Option, type Command } from 'commander';
import { InputError } from '../support/errors.ts';
import type { StyleTarget } from '../engine/rewrite.ts';
import { addBackendFlags, wholeNumber, type BackendFlags } from '../support/node/flags.ts';
import { batchesOfLines } from './lines.ts';
import { print, tell } from '../support/node/terminal.ts';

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
  const { openRunFile } = await import('./open-run.ts');
  const { rewrite } = await import('../engine/rewrite.ts');
  const { run } = await openRunFile(path, flags);
  const target = targetOf(flags, run.styles);
  if (!run.model.generator) {
    tell('This method cannot write, so each answer is the nearest sentence of the corpus.');
  }
  for await (const lines of batchesOfLines(process.stdin)) {
    const sentences = lines.filter((line) => line.trim() !== '');
    const rewrites = sentences.length > 0 ? await rewrite(run, sentences, target, flags.beam) : [];
    for (const line of lines) {
      // A retrieved sentence may come from a table cell with line breaks in it.
      await print(line.trim() === '' ? '' : rewrites.shift()!.replace(/[\r\n]+/g, ' '));
    }
  }
}

function targetOf({ to, like, sample }: RewriteFlags, styles: string[]): StyleTarget {
  if (like !== undefined) return { kind: 'sentence', text: like };
  const choices = `This run's styles are: ${styles.join(', ')}.`;
  if (to === undefined) throw new InputError(`Give --to STYLE or --like SENTENCE. ${choices}`);
  if (!styles.includes(to)) throw new InputError(`There is no style "${to}". ${choices}`);
  return { kind: 'style', style: styles.indexOf(to), sample };
}
