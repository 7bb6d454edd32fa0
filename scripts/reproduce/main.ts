/** `npm run reproduce`: runs the experiments that lack results, and rewrites docs/results.md. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { format } from 'prettier';
import { BusyError, withLock, writeAtomically } from '../../src/storage/node/files.ts';
import { addBackendFlags } from '../../src/support/node/flags.ts';
import { print, reportFailure, tell } from '../../src/support/node/terminal.ts';
import type { Corpus } from '../../src/corpus/corpus.ts';
import { InputError } from '../../src/support/errors.ts';
import { CORPORA, type CorpusName } from './corpora.ts';
import type { Experiment, Results } from './experiment.ts';
import { SIZE_PLOT } from './experiments/adnet.ts';
import { AUTHOR_MAPS } from './experiments/authors.ts';
import { FIGURES } from './experiments/figures.ts';
import { guidedFigures } from './experiments/guided.ts';
import { judgeFigures } from './figures.ts';
import { mapPlot } from './map-plot.ts';
import { isCurrent, keepOutcome, readOutcomes, seedsOf } from './outcomes.ts';
import { perform, runFileOf, type Workplace } from './perform.ts';
import { keepRecording, recordingIn } from './recordings.ts';
import { sizePlot } from './size-plot.ts';
import { EXPERIMENTS, STUDIES } from './studies.ts';
import { fillTables } from './tables.ts';

interface Flags extends Workplace {
  docs: string;
  rescore?: boolean;
  list?: boolean;
  tables?: boolean;
}

async function reproduce(names: string[], flags: Flags): Promise<void> {
  const folder = join(flags.docs, 'results');
  const results: Results = (name) => readOutcomes(folder, experimentNamed(name));
  const isDone = (experiment: Experiment, seed: number): boolean =>
    (!experiment.recordedFrames || existsSync(recordingIn(folder, experiment.name, seed))) &&
    results(experiment.name).some(
      (outcome) => outcome.seed === seed && isCurrent(outcome, experiment),
    );
  const chosen = names.length > 0 ? names.map(experimentNamed) : EXPERIMENTS;

  if (flags.list) {
    for (const experiment of chosen) {
      const done = seedsOf(experiment).every((seed) => isDone(experiment, seed));
      await print(
        `${experiment.name.padEnd(32)}${experiment.corpus.padEnd(14)}${done ? 'done' : 'not run'}`,
      );
    }
    return;
  }

  const corpora = new Map<CorpusName, Promise<Corpus>>();
  async function measure(experiment: Experiment, seed: number): Promise<void> {
    const { name, corpus } = experiment;
    if (isDone(experiment, seed) && !flags.fresh && !flags.rescore) {
      return tell(
        `${name}, seed ${seed}: already has results. --rescore or --fresh measures it again.`,
      );
    }
    if (!corpora.has(corpus)) corpora.set(corpus, CORPORA[corpus](flags.corpora));
    const outcome = await perform(experiment, seed, await corpora.get(corpus)!, flags);
    // Together, so that a recording is always of the run that its verdict is of.
    if (experiment.recordedFrames) {
      await keepRecording(folder, experiment, runFileOf(experiment, seed, flags));
    }
    await keepOutcome(folder, name, outcome);
    await writePage(flags.docs, results);
  }

  for (const experiment of flags.tables ? [] : chosen) {
    for (const seed of seedsOf(experiment)) {
      const which = `${experiment.name}, seed ${seed}`;
      try {
        // Training locks the run file only while it lasts, and scoring comes after.
        const outcome = `${runFileOf(experiment, seed, flags)}.outcome`;
        await withLock(outcome, () => measure(experiment, seed));
      } catch (error) {
        if (error instanceof BusyError) {
          tell(`${which}: left to process ${error.holder}, which is at work on it.`);
          continue;
        }
        // One missing corpus must not cost a night's other experiments.
        tell(`${which}: not run.`);
        reportFailure(error);
      }
    }
  }
  await writePage(flags.docs, results);
}

function experimentNamed(name: string): Experiment {
  const experiment = EXPERIMENTS.find((own) => own.name === name);
  if (experiment) return experiment;
  throw new InputError(
    `There is no experiment "${name}". There are: ${EXPERIMENTS.map((own) => own.name).join(', ')}.`,
  );
}

async function writePage(docs: string, results: Results): Promise<void> {
  const path = join(docs, 'results.md');
  const page = fillTables(
    existsSync(path) ? readFileSync(path, 'utf8') : '# Results\n',
    STUDIES,
    results,
  );
  await writeAtomically(path, await format(page, { parser: 'markdown' }));
  const guided = guidedFigures(results);
  if (guided)
    await writeAtomically(join(docs, 'results', 'guided.json'), `${JSON.stringify(guided)}\n`);
  const figures = judgeFigures(FIGURES, results, join(docs, 'results'));
  await writeAtomically(join(docs, 'results', 'figures.json'), `${JSON.stringify(figures)}\n`);
  const plots = {
    'sizes.svg': sizePlot(SIZE_PLOT, results),
    'authors.svg': mapPlot(AUTHOR_MAPS, join(docs, 'results')),
  };
  for (const [name, plot] of Object.entries(plots)) {
    if (plot) await writeAtomically(join(docs, 'results', name), plot);
  }
}

const command = new Command('npm run reproduce --')
  .description('run the experiments that lack results, and rewrite the tables of results.md')
  .argument('[experiment...]', 'default: all of them')
  .option('--corpora <folder>', 'the research corpora, a subfolder each', 'corpora')
  .option('--runs <folder>', 'where run files are kept and resumed from', 'runs')
  .option('--docs <folder>', 'where results.md and results/ are', 'docs')
  .option('--fresh', 'train from step 0, even where there are results or a run file')
  .option('--rescore', 'score again even where there are results, training only what is missing')
  .option('--list', 'list the experiments, and run none')
  .option('--tables', 'rewrite the tables from the stored results, and run nothing')
  .action(reproduce);
await addBackendFlags(command).parseAsync().catch(reportFailure);
