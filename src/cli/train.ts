/** `unbraid train`. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import { parseChanges } from '../settings/schema.ts';
import { addCorpusFlags, loadCorpusFromPaths, type CorpusFlags } from './corpus-input.ts';
import { addBackendFlags, DEFAULT_FRAMES, wholeNumber, type BackendFlags } from './flags.ts';
import { tell } from './terminal.ts';

interface TrainFlags extends BackendFlags, CorpusFlags {
  out: string;
  resume?: string;
  preset?: string;
  set?: [string, string][];
  steps?: number;
  seed?: number;
  runName?: string;
  frames: number;
  withoutCorpus?: true;
}

/** What a shell reports for a process that a signal ended: 128 and the signal's number. */
const EXIT_CODES = { SIGINT: 130, SIGTERM: 143 };
/** npm passes on a Ctrl-C that the terminal has already sent, so one press can arrive twice. */
const ECHO_MS = 1000;

export function register(program: Command): void {
  const command = program
    .command('train')
    .description('train a run, or go on with one')
    .argument('[files...]', 'the corpus (default: the built-in one)')
    .requiredOption('--out <run>', 'the run file to write')
    .addOption(
      new Option('--resume <run>', 'go on from this run file').conflicts([
        'preset',
        'set',
        'seed',
        'runName',
      ]),
    )
    .option('--preset <name>', 'where the settings start (default: classroom, or unpaired)')
    .option('--set <key=value>', 'change a setting; may be repeated', collectSetting)
    .option('--steps <n>', "stop early, at this step from the run's start", wholeNumber(0))
    .option('--seed <n>', 'the same as --set seed=N', wholeNumber(0, 2 ** 32 - 1))
    .option('--run-name <name>', 'what the studio calls the run')
    .option(
      '--frames <n>',
      'how many frames to record for the studio to replay; 0 for none',
      wholeNumber(0),
      DEFAULT_FRAMES,
    )
    .option('--without-corpus', "leave the corpus's sentences out of the run file")
    .action(run);
  addBackendFlags(command);
  addCorpusFlags(command);
}

function collectSetting(text: string, earlier: [string, string][] = []): [string, string][] {
  const at = text.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('It must have the form KEY=VALUE.');
  return [...earlier, [text.slice(0, at), text.slice(at + 1)]];
}

async function run(files: string[], flags: TrainFlags): Promise<void> {
  const changes = parseChanges(flags.set ?? []);
  if (flags.seed !== undefined) changes.seed = flags.seed;
  const corpus = files.length > 0 ? await loadCorpusFromPaths(files, flags) : undefined;

  const { newRun, resumedRun, trainToFile } = await import('./train-run.ts');
  const start = flags.resume
    ? await resumedRun(flags.resume, corpus)
    : await newRun({ corpus, preset: flags.preset, changes, name: flags.runName });

  const end = start.record.settings.steps;
  if (flags.steps !== undefined && flags.steps > end) {
    tell(
      `This run ends at step ${end}. --steps only stops early; --set steps=N makes a longer run.`,
    );
  }
  const signal = stopOnInterrupt();
  try {
    await trainToFile(start, {
      out: flags.out,
      until: flags.steps,
      frames: flags.frames,
      withCorpus: !flags.withoutCorpus,
      backend: flags.backend,
      threads: flags.threads,
      signal,
    });
  } catch (error) {
    if (error !== signal.reason) throw error;
  }
}

function stopOnInterrupt(): AbortSignal {
  const stop = new AbortController();
  let stoppedAt = Infinity;
  for (const [name, exitCode] of Object.entries(EXIT_CODES)) {
    process.on(name, () => {
      if (performance.now() - stoppedAt > ECHO_MS) process.exit(exitCode);
      if (stop.signal.aborted) return;
      tell('Stopping after this step. Ctrl-C again quits without saving.');
      process.exitCode = exitCode;
      stoppedAt = performance.now();
      stop.abort();
    });
  }
  return stop.signal;
}
