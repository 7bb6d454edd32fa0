/** `unbraid train`. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import { closeSync, existsSync } from 'node:fs';
import { forkedRun, gentlerRate, newRun, type RunState } from '../engine/state.ts';
import { PRESETS } from '../methods/presets.ts';
import { aboutSetting, parseChanges, SETTING_KEYS, settingsOfMethod } from '../methods/settings.ts';
import { DivergenceError, InputError } from '../support/errors.ts';
import { addCorpusFlags, type CorpusFlags } from './corpus-flags.ts';
import { loadCorpusFromPaths } from './corpus-input.ts';
import { checkDistinct } from '../storage/node/files.ts';
import { addBackendFlags, wholeNumber, type BackendFlags } from '../support/node/flags.ts';
import { tell } from '../support/node/terminal.ts';
import { recommendationLines } from './recommend.ts';

interface TrainFlags extends BackendFlags, CorpusFlags {
  out: string;
  resume?: string;
  fork?: string;
  fromStart?: true;
  preset?: string;
  set?: [string, string][];
  steps?: number;
  seed?: number;
  runName?: string;
  frames?: number;
  withoutCorpus?: true;
}

/** What a shell reports for a process that a signal ended: 128 and the signal's number. */
const EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };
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
        'fork',
        'preset',
        'set',
        'seed',
        'runName',
      ]),
    )
    .addOption(
      new Option('--fork <run>', 'go on from this run file as a new run, with --set or --preset'),
    )
    .option('--from-start', 'with --fork, start again from step 0')
    .option('--preset <name>', 'where the settings start (default: classroom, or unpaired)')
    .option('--set <key=value>', 'change a setting; may be repeated', collectSetting)
    .option('--steps <n>', "stop early, at this step from the run's start", wholeNumber(0))
    .option('--seed <n>', 'the same as --set seed=N', wholeNumber(0, 2 ** 32 - 1))
    .option('--run-name <name>', 'what the studio calls the run')
    .option(
      '--frames <n>',
      'how many frames to record for the studio to replay; 0 for none (default: 24, or 6 for the writer)',
      wholeNumber(0),
    )
    .option('--without-corpus', "leave the corpus's sentences out of the run file")
    .action(run);
  command.addHelpText('after', () => presetsAndSettings(command));
  addBackendFlags(command);
  addCorpusFlags(command);
}

function collectSetting(text: string, earlier: [string, string][] = []): [string, string][] {
  const at = text.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('It must have the form KEY=VALUE.');
  return [...earlier, [text.slice(0, at), text.slice(at + 1)]];
}

function presetsAndSettings(command: Command): string {
  const help = command.createHelp();
  help.prepareContext({ helpWidth: process.stdout.columns });
  const width = Math.max(...SETTING_KEYS.map((key) => key.length));
  const item = (term: string, text: string): string => help.formatItem(term, width, text, help);
  return [
    '\nPresets:',
    ...Object.entries(PRESETS).map(([name, { summary }]) => item(name, summary)),
    '\nSettings:',
    ...SETTING_KEYS.map((key) => item(key, aboutSetting(key).help)),
  ].join('\n');
}

async function run(files: string[], flags: TrainFlags): Promise<void> {
  await checkDistinct(flags.out, files);
  const start = await startOf(files, flags);
  warnOfIdleFlags(start, flags);

  const { trainToFile } = await import('../engine/on-disk.ts');
  const signal = stopOnInterrupt();
  try {
    await trainToFile(start, flags.out, {
      until: flags.steps,
      frames: flags.frames,
      withCorpus: flags.withoutCorpus ? false : undefined,
      backend: flags.backend,
      threads: flags.threads,
      signal,
    });
  } catch (error) {
    if (error instanceof DivergenceError) {
      const rate = gentlerRate(start.record.settings);
      const forking = existsSync(flags.out) ? ', from the start or with --fork' : '';
      error.message += ` Try --set learningRate=${rate}${forking}.`;
    }
    if (error !== signal.reason) throw error;
  }
}

async function startOf(files: string[], flags: TrainFlags): Promise<RunState> {
  if (flags.fromStart && flags.fork === undefined)
    throw new InputError('--from-start needs --fork.');
  const changes = parseChanges(flags.set ?? []);
  if (flags.seed !== undefined) changes.seed = flags.seed;
  const read = await loadCorpusFromPaths(files, flags);
  const corpus = files.length > 0 || flags.catalogue ? read : undefined;

  const { preset, runName: name } = flags;
  const path = flags.resume ?? flags.fork;
  if (path === undefined) {
    const state = await newRun({ preset, changes, name }, corpus);
    if (corpus && !preset && !changes.method)
      (await recommendationLines(corpus, flags)).forEach(tell);
    return state;
  }

  const { loadRun } = await import('../engine/on-disk.ts');
  const saved = await loadRun(path, corpus);
  if (!saved.corpus) {
    throw new InputError(
      `${path} was saved without its corpus. To train it further, give the files of "${saved.record.corpus.name}" again.`,
    );
  }
  if (flags.resume !== undefined) return saved;
  if (preset)
    return {
      ...(await newRun({ preset, changes, name }, saved.corpus, saved.record.corpus)),
      withoutCorpus: saved.withoutCorpus,
    };
  if (flags.fromStart) return forkedRun({ ...saved, checkpoint: null }, { changes, name });
  const fork = forkedRun(saved, { changes, name });
  if (saved.checkpoint.step > 0 && !fork.checkpoint) {
    tell('These changes make another model, so it starts from step 0.');
  }
  return fork;
}

function warnOfIdleFlags({ record, checkpoint }: RunState, { steps, set = [] }: TrainFlags): void {
  const { method, steps: end } = record.settings;
  const read: string[] = settingsOfMethod(method);
  for (const [key] of set) {
    if (!read.includes(key)) tell(`Warning: the method ${method} does not read ${key}.`);
  }
  if (steps === undefined) return;
  if (steps > end) {
    tell(
      `Warning: this run ends at step ${end}. --steps only stops early; --set steps=N sets the end.`,
    );
  } else if (checkpoint && steps < checkpoint.step) {
    tell(`Warning: this run is at step ${checkpoint.step} already. --steps counts from its start.`);
  }
}

function stopOnInterrupt(): AbortSignal {
  const stop = new AbortController();
  let stoppedAt = Infinity;
  for (const [name, exitCode] of Object.entries(EXIT_CODES)) {
    process.on(name, () => {
      // A terminal that closes may hang up several times, and none of them means to lose the save.
      const isInsisting = name !== 'SIGHUP' && performance.now() - stoppedAt > ECHO_MS;
      if (isInsisting) process.exit(exitCode);
      if (stop.signal.aborted) return;
      tell('Stopping after this step. Ctrl-C again quits without saving.');
      process.exitCode = exitCode;
      stoppedAt = performance.now();
      stop.abort();
    });
  }
  // Node aborts on exit if it cannot restore a terminal that is gone, unless that is closed first.
  process.once('SIGHUP', () =>
    process.once('exit', () => [0, 1, 2].forEach((fd) => closeSync(fd))),
  );
  return stop.signal;
}
