#!/usr/bin/env node
/** The `unbraid` command. Each command loads the engine only when it is the one that runs. */
import { Command } from 'commander';
import packageJson from '../../package.json' with { type: 'json' };
import * as compare from './compare.ts';
import * as doctor from './doctor.ts';
import * as evaluate from './evaluate.ts';
import * as exporting from './export.ts';
import * as inspect from './inspect.ts';
import * as paraphrases from './paraphrases.ts';
import * as sentences from './sentences.ts';
import * as serve from './serve.ts';
import { reportFailure } from '../support/node/terminal.ts';
import * as train from './train.ts';

const program = new Command('unbraid')
  .description(packageJson.description)
  .version(packageJson.version)
  .enablePositionalOptions()
  .showSuggestionAfterError();
for (const command of [
  serve,
  inspect,
  train,
  evaluate,
  compare,
  sentences,
  exporting,
  paraphrases,
  doctor,
])
  command.register(program);

// A reader such as `head` may close the pipe when it has seen enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') reportFailure(error);
  process.exit();
});

await program.parseAsync().catch(reportFailure);
