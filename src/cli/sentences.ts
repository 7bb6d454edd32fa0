/** `unbraid encode`, `rewrite` and `swap`: sentences in, and a line out for each. */
import { Option, type Command } from 'commander';
import { targetOf } from '../engine/rewrite.ts';
import { asLists } from '../engine/vector-lists.ts';
import { methodOf } from '../methods/index.ts';
import { InputError } from '../support/errors.ts';
import { addBackendFlags, wholeNumber, type BackendFlags } from '../support/node/flags.ts';
import { print, tell } from '../support/node/terminal.ts';
import { batchesOfLines, printAsLine } from './lines.ts';
import { beamFlag, openRun, runCommand } from './run-flags.ts';

interface RewriteFlags extends BackendFlags {
  to?: string;
  like?: string;
  sample?: number;
  beam?: number;
}

export function register(program: Command): void {
  const like = new Option('--like <sentence>', 'take the style from this sentence');
  const commands = [
    runCommand(
      program,
      'encode',
      'read a sentence a line, and write its style and content vectors as a JSON line',
    ).action(encode),
    runCommand(program, 'rewrite', 'read a sentence a line, and write it in another style')
      .option('--to <style>', "one of the corpus's styles")
      .addOption(like.conflicts(['to', 'sample']))
      .option(
        '--sample <k>',
        'take the style from k training sentences (default: the whole style)',
        wholeNumber(1),
      )
      .addOption(beamFlag())
      .action(rewriteLines),
    runCommand(
      program,
      'swap',
      'write each of two sentences in the style of the other, a line each',
    )
      .argument('<first>', 'a sentence')
      .argument('<second>', 'another sentence')
      .addOption(beamFlag())
      .action(swap),
  ];
  commands.forEach(addBackendFlags);
}

async function encode(path: string, flags: BackendFlags): Promise<void> {
  const opened = await openRun(path, flags);
  for await (const texts of batchesOfLines(process.stdin)) {
    const encoded = await opened.use((run) => run.encode(texts));
    for (const vectors of asLists(encoded)) await print(JSON.stringify(vectors));
  }
}

async function rewriteLines(path: string, flags: RewriteFlags): Promise<void> {
  const opened = await openRun(path, flags);
  const { settings, corpus } = opened.current.record;
  if (flags.to === undefined && flags.like === undefined) {
    const styles = corpus.styles.join(', ');
    throw new InputError(`Give --to STYLE or --like SENTENCE. This run's styles are: ${styles}.`);
  }
  const target = targetOf(flags, corpus.styles);
  if (methodOf(settings).rewrites === 'retrieved') {
    tell('This method cannot write, so each answer is the nearest sentence of the corpus.');
  }
  for await (const lines of batchesOfLines(process.stdin)) {
    const rewrites = await opened.use((run) => run.rewrite(lines, target, flags.beam));
    for (const text of rewrites) await printAsLine(text);
  }
}

async function swap(
  path: string,
  first: string,
  second: string,
  flags: RewriteFlags,
): Promise<void> {
  if (first.trim() === '' || second.trim() === '') {
    throw new InputError('An empty sentence has neither style nor content to swap.');
  }
  const opened = await openRun(path, flags);
  const say = async (content: string, text: string): Promise<void> => {
    const target = { kind: 'sentence', text } as const;
    const [line] = await opened.use((run) => run.rewrite([content], target, flags.beam));
    await printAsLine(line);
  };
  await say(first, second);
  await say(second, first);
}
