/** Trains a new or resumed run under Node, and keeps its file up to date. */
import { Analyser } from '../evaluation/analyser.ts';
import { startBackend } from '../compute/backend.ts';
import { loadBuiltInCorpus } from '../corpus/built-in.ts';
import { BUILT_IN_CORPUS_ID, type Corpus } from '../corpus/corpus.ts';
import { observe } from '../evaluation/observe.ts';
import { chooseSample } from '../evaluation/sample.ts';
import { defaultPreset, resolveSettings } from '../methods/presets.ts';
import type { SettingChanges } from '../methods/settings.ts';
import { writeRunFile } from '../storage/run-file.ts';
import { InputError } from '../support/errors.ts';
import { EMPTY_HISTORY, hasText, withFrame, withLosses } from '../storage/history.ts';
import { corpusId, defaultName, forkOf, newRecord, summarise } from '../engine/naming.ts';
import { train } from '../engine/loop.ts';
import type { Checkpoint, History, RunRecord, SavedRun } from '../storage/record.ts';
import { Learner } from '../engine/learner.ts';
import { checkWritable, writeAtomically } from '../storage/node/files.ts';
import { DEFAULT_FRAMES, type BackendFlags } from '../support/node/flags.ts';
import { nodeResources } from '../storage/node/resources.ts';
import { loadRunFile } from './open-run.ts';
import { showProgress, showStatus, tell } from '../support/node/terminal.ts';

/** Where training starts from. */
export interface Start {
  record: RunRecord;
  corpus: Corpus;
  checkpoint: Checkpoint | null;
  history: History;
  /** It comes from a file that left its corpus out, so the next file should too. */
  withoutCorpus?: boolean;
}

export interface NewRun {
  /** The built-in corpus when absent. */
  corpus?: Corpus;
  preset?: string;
  changes?: SettingChanges;
  name?: string;
}

export interface TrainOptions extends Partial<BackendFlags> {
  out: string;
  /** The step to stop at, if before the run's end. */
  until?: number;
  /** About how many frames the whole run records; 0 for none. */
  frames?: number;
  withCorpus?: boolean;
  signal?: AbortSignal;
}

export async function newRun({
  corpus: given,
  preset,
  changes = {},
  name,
}: NewRun): Promise<Start> {
  const corpus = given ?? (await loadBuiltInCorpus());
  const summary = summarise(corpus, given ? corpusId(given) : BUILT_IN_CORPUS_ID);
  preset ??= defaultPreset(summary.paired);
  const settings = resolveSettings(corpus, preset, changes);
  name ??= defaultName(preset, changes);
  const record = newRecord({ name, preset, settings, corpus: summary });
  return { record, corpus, checkpoint: null, history: EMPTY_HISTORY };
}

/** `given` stands in for a corpus that the file leaves out. */
export async function resumedRun(path: string, given?: Corpus): Promise<Start> {
  const saved = await loadRunFile(path);
  const { id, name } = saved.record.corpus;
  if (given && corpusId(given) !== id) {
    throw new InputError(`These files are not "${name}", the corpus that ${path} was trained on.`);
  }
  const corpus = saved.corpus ?? given;
  if (!corpus) {
    throw new InputError(
      `${path} was saved without its corpus. To train it further, give the files of "${name}" again.`,
    );
  }
  return { ...saved, corpus, withoutCorpus: !saved.corpus };
}

/** From the parent's checkpoint, or from step 0 if a change alters the model's shape. */
export function forkedRun(parent: Start, changes: SettingChanges, name?: string): Start {
  const fork = forkOf(parent.record, changes, parent.checkpoint?.step ?? 0);
  const record = { ...fork, name: name ?? fork.name };
  if (fork.forkedFrom?.step) return { ...parent, record };
  if (parent.checkpoint?.step) tell('These changes make another model, so it starts from step 0.');
  return { ...parent, record, checkpoint: null, history: EMPTY_HISTORY };
}

export async function trainToFile(start: Start, options: TrainOptions): Promise<SavedRun> {
  const { record, corpus } = start;
  const { out, signal, withCorpus, frames = DEFAULT_FRAMES } = options;
  const until = Math.min(options.until ?? Infinity, record.settings.steps);
  await checkWritable(out);
  const backend = await startBackend(options.backend ?? 'auto', { threads: options.threads });
  tell(`Training "${record.name}" on ${corpus.name} with ${backend.name} (${backend.detail}).`);
  const run = await Learner.open({
    settings: record.settings,
    styles: corpus.styles,
    corpus,
    checkpoint: start.checkpoint,
    resources: nodeResources(),
    onProgress: showProgress,
    signal,
  });

  let { history } = start;
  if (!hasText(history)) history = { ...history, sample: chooseSample(corpus) };
  const analyst = new Analyser(history.frames.at(-1)?.maps ?? null);
  const takeFrame = async (): Promise<void> => {
    if (history.frames.at(-1)?.step === run.step) return;
    const snapshot = await observe(run, history.sample, await run.readLosses());
    history = withFrame(history, analyst.analyse(snapshot));
  };
  const frameGap = Math.ceil(run.settings.steps / frames);

  let saved: SavedRun | undefined;
  try {
    if (frames > 0 && run.step === 0) await takeFrame();
    await train(run, {
      until,
      signal,
      onProgress: showProgress,
      caughtUp: () => backend.caughtUp(),
      onLosses: (point) => (history = withLosses(history, point)),
      async afterStep(secondsPerStep) {
        showStatus(statusOf(run, history, secondsPerStep && secondsPerStep * (until - run.step)));
        if (frames > 0 && (run.step === until || run.step % frameGap === 0)) await takeFrame();
      },
      async save(checkpoint) {
        const whole = { record, checkpoint, history, corpus };
        await writeAtomically(out, writeRunFile(whole, { withCorpus }));
        saved = whole;
      },
    });
    return saved!;
  } finally {
    if (saved) tell(`${out} holds step ${saved.checkpoint.step} of ${run.settings.steps}.`);
    run.dispose();
  }
}

function statusOf(run: Learner, history: History, secondsLeft: number | null): string {
  const losses = Object.entries(history.losses.at(-1)?.losses ?? {});
  return [
    `step ${run.step} of ${run.settings.steps}`,
    ...(secondsLeft === null ? [] : [`${Math.ceil(secondsLeft)} s left`]),
    ...losses.map(([name, value]) => `${name} ${value.toFixed(3)}`),
  ].join(', ');
}
