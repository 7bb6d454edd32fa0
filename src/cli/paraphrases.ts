/** `unbraid paraphrases`. */
import type { Command } from 'commander';
import { readBytes } from '../storage/node/files.ts';
import { addBackendFlags, type BackendFlags } from '../support/node/flags.ts';
import { paraphraseLines } from './report-text.ts';
import { print, showProgress } from '../support/node/terminal.ts';
import { openRun, runCommand } from './run-flags.ts';

interface ParaphraseFlags extends BackendFlags {
  wordVectors?: string;
  json?: boolean;
}

export function register(program: Command): void {
  const command = runCommand(
    program,
    'paraphrases',
    "test whether a run's content vectors detect paraphrases",
  )
    .argument('<train>', "labelled pairs in MRPC's layout, to fit and cross-validate on")
    .argument('[test]', 'more such pairs, to score')
    .option(
      '--word-vectors <name>',
      'a GloVe or fastText text file, or an encoder, for the bag-of-words baseline',
    )
    .option('--json', 'print the report as JSON')
    .action(detect);
  addBackendFlags(command);
}

async function detect(
  path: string,
  train: string,
  test: string | undefined,
  flags: ParaphraseFlags,
): Promise<void> {
  const request = {
    train: { name: train, bytes: await readBytes(train) },
    test: test === undefined ? null : { name: test, bytes: await readBytes(test) },
    wordVectors: flags.wordVectors ?? null,
  };
  const opened = await openRun(path, flags);
  const report = await opened.use((run) =>
    run.detectParaphrases(request, { onProgress: showProgress }),
  );
  await print(flags.json ? JSON.stringify(report, null, 2) : paraphraseLines(report).join('\n'));
}
