/** `unbraid evaluate`. */
import { Option, type Command } from 'commander';
import { readOutputs } from '../evaluation/outputs.ts';
import { rewriteTable } from '../evaluation/report-rows.ts';
import { DEFAULT_EVALUATION, type EvaluationOptions } from '../evaluation/report.ts';
import { methodOf } from '../methods/index.ts';
import { readBytes } from '../storage/node/files.ts';
import { toCsv } from '../support/csv.ts';
import { InputError } from '../support/errors.ts';
import { addBackendFlags, wholeNumber, type BackendFlags } from '../support/node/flags.ts';
import { reportJson, reportLines } from './report-text.ts';
import { print, showProgress } from '../support/node/terminal.ts';
import { beamFlag, openRun, runCommand } from './run-flags.ts';
import type { Flags } from './verdict-text.ts';

type EvaluateFlags = BackendFlags &
  Partial<Omit<EvaluationOptions, 'outputs'>> & { json?: true; csv?: true; outputs?: string };

export function register(program: Command): void {
  const { split, target, limit } = DEFAULT_EVALUATION;
  const ofRewrites = (flags: string, help: string): Option =>
    new Option(flags, help).conflicts('rewrites');
  const command = runCommand(
    program,
    'evaluate',
    'score a run on sentences that it never trained on',
  )
    .addOption(
      new Option('--split <name>', 'the sentences to score')
        .choices(['valid', 'test'])
        .default(split),
    )
    .option('--json', 'print the report as JSON')
    .addOption(ofRewrites('--csv', 'print every rewrite and its scores as CSV').conflicts('json'))
    .option('--limit <n>', 'the most sentences to score', wholeNumber(10), limit)
    .option('--erasure', 'also score the content space after closed-form erasure')
    .option('--no-step-zero', 'do not score the untrained model')
    .option('--no-extra-probes', "do not take the description length, or probe each word's vector")
    .option('--no-rewrites', 'score the two spaces only')
    .addOption(ofRewrites('--from <style>', 'rewrite only the sentences of this style'))
    .addOption(ofRewrites('--to <style>', 'rewrite only into this style'))
    .addOption(
      ofRewrites(
        '--outputs <file>',
        'score these rewrites instead: a line for each --from sentence',
      ).conflicts(['following', 'beam', 'target']),
    )
    .addOption(ofRewrites('--following', 'measure how far a rewrite follows an example sentence'))
    .option('--no-rebuild', 'do not say each sentence in its own style too')
    .addOption(ofRewrites('--judge', 'train a judge of style, for transfer strength'))
    .addOption(ofRewrites('--fluency', 'train a language model, for perplexity'))
    .addOption(
      ofRewrites(
        '--word-vectors <name>',
        'a GloVe or fastText text file, or an encoder, for content preservation',
      ),
    )
    .addOption(
      ofRewrites(
        '--target <kind>',
        "a whole style's vector, or the mean of a sample of ten of its sentences",
      )
        .choices(['style', 'sample'])
        .default(target),
    )
    .addOption(beamFlag().conflicts('rewrites'))
    .action(evaluateFile);
  addBackendFlags(command);
}

async function evaluateFile(
  path: string,
  { backend, threads, json, csv, outputs: file, ...options }: EvaluateFlags,
  command: Command,
): Promise<void> {
  if (file !== undefined && options.from === undefined) {
    throw new InputError('--outputs needs --from, the style of the sentences that were rewritten.');
  }
  const outputs = file === undefined ? null : readOutputs(await readBytes(file), file);
  const opened = await openRun(path, { backend, threads });
  const { corpus, record } = opened.current;
  if (!corpus) {
    throw new InputError(
      `${path} was saved without its corpus, so there is nothing to score it on. ` +
        `"unbraid train FILE... --resume ${path} --out RUN" puts the corpus back.`,
    );
  }
  const report = await opened.use((run) =>
    run.evaluate({ ...options, outputs }, { onProgress: showProgress }),
  );
  const { caveat } = methodOf(record.settings);
  if (csv) return print(toCsv(rewriteTable(report.rewriting!)).replace(/\n$/, ''));
  await print(
    json ? reportJson(report) : reportLines(report, path, caveat, flagsOf(command)).join('\n'),
  );
}

function flagsOf(command: Command): Flags {
  return Object.fromEntries(
    command.options.flatMap((option) => {
      const name = option.attributeName();
      if (command.getOptionValueSource(name) !== 'cli') return [];
      const value = option.required ? [String(command.getOptionValue(name))] : [];
      return [[name, [option.long!, ...value]]];
    }),
  );
}
