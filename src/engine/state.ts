/** How a run comes to be, as plain data: new, forked, or from a file. None of it needs TF.js. */
import { BUILT_IN_CORPUS_NAME, loadBuiltInCorpus } from '../corpus/built-in.ts';
import { BUILT_IN_CORPUS_ID, sentencesIn, type Corpus } from '../corpus/corpus.ts';
import { whyUntrainable } from '../corpus/trainable.ts';
import { chooseSample } from '../evaluation/sample.ts';
import { methodOf } from '../methods/index.ts';
import { defaultPreset, isPaired, resolveSettings } from '../methods/presets.ts';
import {
  aboutSetting,
  parseSettings,
  SETTING_KEYS,
  settingValue,
  type SettingChanges,
  type Settings,
} from '../methods/settings.ts';
import { corpusId } from '../storage/corpus-id.ts';
import { EMPTY_HISTORY, hasText, upTo } from '../storage/history.ts';
import type { Checkpoint, CorpusSummary, History, RunRecord } from '../storage/record.ts';
import { readRunFile } from '../storage/run-file.ts';
import { InputError } from '../support/errors.ts';
import { defaultName, nameAfter, newRunId } from './naming.ts';

/** All that a run is opened from. */
export interface RunState {
  record: RunRecord;
  /** Without it a run encodes and rewrites, but neither trains nor is scored. */
  corpus: Corpus | null;
  /** Null for a run that starts from its seed. */
  checkpoint: Checkpoint | null;
  history: History;
  /** It comes from a file that left its corpus out, so the next file should too. */
  withoutCorpus?: boolean;
}

export interface NewRun {
  preset?: string;
  /** Applied over the preset, after it has adapted to the corpus. */
  changes?: SettingChanges;
  name?: string;
}

export const BUILT_IN_SUMMARY: CorpusSummary = {
  id: BUILT_IN_CORPUS_ID,
  name: BUILT_IN_CORPUS_NAME,
  styles: ['early', 'modern'],
  paired: true,
};

export function summarise(corpus: Corpus): CorpusSummary {
  const { name, styles } = corpus;
  return { id: corpusId(corpus), name, styles, paired: isPaired(corpus) };
}

function newRecord(run: Omit<RunRecord, 'id' | 'createdAt' | 'recorded'>): RunRecord {
  return { ...run, id: newRunId(), createdAt: Date.now(), recorded: false };
}

/** What a preset and changes come to on a corpus, which must be enough to train them on. */
export function settingsFor(corpus: Corpus, preset: string, changes: SettingChanges): Settings {
  const settings = resolveSettings(corpus, preset, changes);
  const why = whyUntrainable(corpus, { everyStyle: methodOf(settings).rewrites !== 'retrieved' });
  if (why) throw new InputError(why);
  return settings;
}

/** On the built-in corpus if none is given. A `summary` that is at hand saves hashing the corpus. */
export async function newRun(
  { preset, changes = {}, name }: NewRun,
  given?: Corpus,
  summary: CorpusSummary = given ? summarise(given) : BUILT_IN_SUMMARY,
): Promise<RunState> {
  const corpus = given ?? (await loadBuiltInCorpus());
  preset ??= defaultPreset(summary.paired);
  const settings = settingsFor(corpus, preset, changes);
  name ??= defaultName(preset, changes);
  const record = newRecord({ name, preset, settings, corpus: summary, forkedFrom: null });
  return { record, corpus, checkpoint: null, history: EMPTY_HISTORY };
}

/** It goes on from the parent's checkpoint, unless a change makes those weights of no use to it. */
export function forkedRun(parent: RunState, { changes, name }: Omit<NewRun, 'preset'>): RunState {
  const { id, preset, corpus, recorded, ownLosses, settings: before } = parent.record;
  const settings = parseSettings({ ...before, ...changes });
  const changed = SETTING_KEYS.filter(
    (key) => settingValue(settings, key) !== settingValue(before, key),
  );
  const anew = changed.some((key) => aboutSetting(key).structural);
  const step = anew ? 0 : (parent.checkpoint?.step ?? 0);
  if (step > settings.steps) {
    throw new InputError(
      `The fork would start at step ${step}, so it cannot end at ${settings.steps}.`,
    );
  }
  name ??= nameAfter(
    recorded ? defaultName(preset, {}) : parent.record.name,
    Object.fromEntries(changed.map((key) => [key, settingValue(settings, key)])),
  );
  const record = newRecord({ name, preset, settings, corpus, forkedFrom: { id, step } });
  if (step > 0) {
    const history = upTo(parent.history, step);
    return { ...parent, record: { ...record, ...(ownLosses && { ownLosses }) }, history };
  }
  return { ...parent, record, checkpoint: null, history: EMPTY_HISTORY };
}

/** A run that has trained with losses of the user's own would be another run without them. */
export function withOwnLosses(record: RunRecord, names: string[]): RunRecord {
  const { name, settings, ownLosses = [] } = record;
  const missing = ownLosses.filter((own) => !names.includes(own));
  if (missing.length > 0) {
    throw new InputError(
      `"${name}" was trained with added losses, so it goes on only in the library, with \`losses\` that include ${missing.join(', ')}.`,
    );
  }
  const phases = methodOf(settings).phases(settings);
  const taken = phases.flatMap(({ losses }) => losses).find(({ key }) => names.includes(key));
  if (taken) throw new InputError(`The method has a loss "${taken.key}". Give yours another name.`);
  return names.length > 0 ? { ...record, ownLosses: names } : record;
}

/** `file` is what messages call it. `given` stands in for a corpus that the file leaves out. */
export async function savedRun(
  bytes: Uint8Array,
  file: string,
  given?: Corpus,
): Promise<RunState & { checkpoint: Checkpoint }> {
  const saved = readRunFile(bytes, file);
  const { id, name } = saved.record.corpus;
  if (given && corpusId(given) !== id) {
    throw new InputError(`These files are not "${name}", the corpus that ${file} was trained on.`);
  }
  const own = id === BUILT_IN_CORPUS_ID ? await loadBuiltInCorpus() : saved.corpus;
  const state = { ...saved, corpus: own ?? given ?? null, withoutCorpus: !own };
  checkCorpusFits(state, file);
  return state;
}

/** A run finds its corpus by an id, and nothing else would show that this is another's. */
export function checkCorpusFits({ record, corpus, history }: RunState, what: string): void {
  if (!corpus) return;
  const texts = new Set(sentencesIn(corpus, 'valid').map(({ text }) => text));
  const hasStyles = JSON.stringify(corpus.styles) === JSON.stringify(record.corpus.styles);
  if (hasStyles && history.sample.every(({ text }) => text === '' || texts.has(text))) return;
  throw new InputError(
    `${what} is damaged: its ${hasStyles ? 'sentences' : 'styles'} are not those of "${corpus.name}", the corpus that it points to.`,
  );
}

/** The maps' sentences follow from the corpus, so a history that lacks them gets them from it. */
export function withSample(history: History, corpus: Corpus | null): History {
  if (!corpus || hasText(history)) return history;
  const sample = chooseSample(corpus);
  const fitsMaps = history.frames.length === 0 || sample.length === history.sample.length;
  return fitsMaps ? { ...history, sample } : history;
}

/** The rate to fork at when a run has diverged: a tenth of its own, and at most the default. */
export function gentlerRate({ learningRate }: Settings): number {
  return Math.min(Number((learningRate / 10).toPrecision(3)), parseSettings({}).learningRate);
}
