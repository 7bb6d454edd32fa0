/** Runs that live in a file, under Node. */
import type { Corpus } from '../corpus/corpus.ts';
import { describeLeftOut, leftOutBy } from '../evaluation/left-out.ts';
import { holdsEarlierRun, setAside } from '../storage/node/earlier-run.ts';
import { readBytes, withLock, writeAtomically } from '../storage/node/files.ts';
import { checkRunFileSize } from '../storage/run-file.ts';
import { showProgress, showStatus, tell } from '../support/node/terminal.ts';
import type { Watch } from '../support/progress.ts';
import type { Where } from './local.ts';
import { RecoveringRun } from './recovering.ts';
import type { Run, TrainOptions } from './run.ts';
import { savedRun, type RunState } from './state.ts';

export interface FileTraining extends Where, Pick<TrainOptions, 'until' | 'frames' | 'signal'> {
  /** False leaves the corpus's sentences out of the file. */
  withCorpus?: false;
}

/** `given` stands in for a corpus that the file leaves out. */
export async function loadRun(path: string, given?: Corpus): ReturnType<typeof savedRun> {
  return savedRun(await readBytes(path, checkRunFileSize), path, given);
}

export async function openRunFile(path: string, where: Where): Promise<RecoveringRun> {
  const state = await loadRun(path);
  const { ownLosses } = state.record;
  if (ownLosses) tell(`${path} was trained with added losses: ${ownLosses.join(', ')}.`);
  return RecoveringRun.open(state, {
    ...where,
    onlyAsked: true,
    onProgress: showProgress,
    onNotice: tell,
  });
}

/**
 * Trains a run, keeps its file up to date, and says on standard error how far it is.
 * After a fault of the GPU it goes on from its last save. Another run that is in that file is kept beside it.
 */
export function trainToFile(
  state: RunState,
  out: string,
  options: FileTraining = {},
): Promise<Run> {
  return withLock(out, () => trainAlone(state, out, options));
}

async function trainAlone(
  state: RunState,
  out: string,
  { backend, threads, withCorpus, ...training }: FileTraining,
): Promise<Run> {
  const { id, name, settings, corpus } = state.record;
  const until = Math.min(training.until ?? Infinity, settings.steps);
  const watch = { signal: training.signal, onProgress: showProgress };
  const hasEarlier = await holdsEarlierRun(out, { id, step: state.checkpoint?.step });
  let savedStep: number | undefined;
  let isFirst = true;
  const keepEarlier = async (target: string): Promise<void> => {
    if (!hasEarlier || savedStep !== undefined) return;
    tell(`The run that was in ${out} is kept as ${await setAside(target)}.`);
  };
  const begin = async (run: Run): Promise<TrainOptions> => {
    tell(`Training "${name}" on ${corpus.name} with ${run.backend.name} (${run.backend.detail}).`);
    if (isFirst) await tellOfLeftOut(run, watch);
    isFirst = false;
    return {
      ...training,
      ...watch,
      onStep: (pace) => showStatus(statusOf(run, pace && pace * (until - run.step))),
      async onCheckpoint(checkpoint) {
        await writeAtomically(out, run.fileAt(checkpoint, withCorpus), keepEarlier);
        savedStep = checkpoint.step;
      },
    };
  };

  const run = await RecoveringRun.open(state, { backend, threads, onNotice: tell, ...watch });
  try {
    await run.train(begin);
    return run.current;
  } catch (error) {
    await run.dispose();
    throw error;
  } finally {
    if (savedStep !== undefined) tell(`${out} holds step ${savedStep} of ${settings.steps}.`);
  }
}

async function tellOfLeftOut(run: Run, watch: Watch): Promise<void> {
  const leftOut = await run.read((learner) => leftOutBy(learner, watch));
  const remedy = leftOut.enough
    ? ` --set maxLength=${leftOut.enough} would keep nearly all that are too long.`
    : '';
  if (leftOut.sentences > 0) tell(describeLeftOut(leftOut) + remedy);
}

function statusOf({ step, record, history }: Run, secondsLeft: number | null): string {
  const losses = Object.entries(history.losses.at(-1)?.losses ?? {});
  return [
    `step ${step} of ${record.settings.steps}`,
    ...(secondsLeft === null ? [] : [`${Math.ceil(secondsLeft)} s left`]),
    ...losses.map(([name, value]) => `${name} ${value.toFixed(3)}`),
  ].join(', ');
}
