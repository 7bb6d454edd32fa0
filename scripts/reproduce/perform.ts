/** Trains one seed of an experiment, or goes on with it, and scores it. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { loadRun, trainToFile } from '../../src/engine/on-disk.ts';
import { newRun, type RunState } from '../../src/engine/state.ts';
import type { ParaphraseRequest, Report } from '../../src/evaluation/report.ts';
import { readBytes } from '../../src/storage/node/files.ts';
import type { History } from '../../src/storage/record.ts';
import type { BackendFlags } from '../../src/support/node/flags.ts';
import { showProgress, tell } from '../../src/support/node/terminal.ts';
import type { Corpus } from '../../src/corpus/corpus.ts';
import { InputError } from '../../src/support/errors.ts';
import { rewriteExamples } from './examples.ts';
import { WORD_VECTORS, type Experiment, type KeptFrame, type Outcome } from './experiment.ts';
import { recipeOf } from './outcomes.ts';

export interface Workplace extends BackendFlags {
  corpora: string;
  runs: string;
  /** Trains from step 0, and sets aside any run file that is there. */
  fresh?: boolean;
}

export const runFileOf = ({ name }: Experiment, seed: number, { runs }: Workplace): string =>
  join(runs, `${name}-${seed}.unbraid`);

export async function perform(
  experiment: Experiment,
  seed: number,
  corpus: Corpus,
  place: Workplace,
): Promise<Outcome> {
  const { name, preset, changes, until, evaluation, paraphrases, frames = 0 } = experiment;
  const mrpc = paraphrases && (await mrpcRequest(place.corpora, paraphrases.withBaseline));
  const out = runFileOf(experiment, seed, place);
  const planned = await newRun({ preset, changes: { ...changes, seed }, name }, corpus);
  const start = existsSync(out) && !place.fresh ? await resumed(out, planned) : planned;
  const { backend, threads } = place;
  const run = await trainToFile(start, out, {
    until,
    frames: experiment.recordedFrames ?? frames,
    backend,
    threads,
  });

  tell(`Scoring ${out}.`);
  const watch = { onProgress: showProgress };
  try {
    return {
      seed,
      steps: run.step,
      recipe: recipeOf(experiment),
      report:
        evaluation === null
          ? null
          : withoutText(
              await run.evaluate({ split: 'test', following: true, ...evaluation }, watch),
            ),
      paraphrases: mrpc ? await run.detectParaphrases(mrpc, watch) : null,
      ...(experiment.examples && { examples: await rewriteExamples(run, experiment.examples) }),
      ...(frames > 0 && { frames: keptFrames(run.history) }),
    };
  } finally {
    await run.dispose();
  }
}

async function resumed(path: string, planned: RunState): Promise<RunState> {
  const start = await loadRun(path, planned.corpus!);
  if (isDeepStrictEqual(start.record.settings, planned.record.settings)) return start;
  throw new InputError(
    `${path} was trained with other settings. Move it, or replace it with --fresh.`,
  );
}

async function mrpcRequest(corpora: string, withBaseline: boolean): Promise<ParaphraseRequest> {
  const [train, test] = await Promise.all(
    ['train', 'test'].map(async (part) => {
      const name = join(corpora, 'mrpc', `msr_paraphrase_${part}.txt`);
      return { name, bytes: await readBytes(name) };
    }),
  );
  return { train, test, wordVectors: withBaseline ? WORD_VECTORS : null };
}

function keptFrames({ frames, sample }: History): KeptFrame[] {
  return frames.map(({ step, scores, rewrites: [first] }) => ({
    step,
    scores: { ...scores, erasedContent: null },
    rewrite: first ? { source: sample[first.sentence].text, text: first.text } : null,
  }));
}

function withoutText(report: Report): Report {
  return {
    ...report,
    rewriting: report.rewriting && { ...report.rewriting, examples: [], rewrites: [] },
  };
}
