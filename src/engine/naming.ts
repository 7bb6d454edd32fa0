/** Ids and names for corpora and runs. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Corpus } from '../corpus/corpus.ts';
import { isPaired, PRESETS } from '../methods/presets.ts';
import {
  aboutSetting,
  parseSettings,
  SETTING_KEYS,
  settingValue,
  type SettingChanges,
  type SettingKey,
  type Settings,
} from '../methods/settings.ts';
import { chunked } from '../support/arrays.ts';
import { InputError } from '../support/errors.ts';
import type { CorpusSummary, RunRecord } from '../storage/record.ts';

/** The same for the same styles and sentences, whatever the corpus is called. */
export function corpusId({ styles, sentences }: Corpus): string {
  const hash = sha256.create().update(utf8ToBytes(JSON.stringify(styles)));
  for (const some of chunked(sentences, 1000)) {
    const lines = some.map(({ text, style, group, split, reference = false }) =>
      JSON.stringify([text, style, group, split, reference]),
    );
    hash.update(utf8ToBytes(lines.join('')));
  }
  return bytesToHex(hash.digest()).slice(0, 24);
}

export function summarise(corpus: Corpus, id: string = corpusId(corpus)): CorpusSummary {
  return { id, name: corpus.name, styles: corpus.styles, paired: isPaired(corpus) };
}

export function newRunId(): string {
  return bytesToHex(randomBytes(8));
}

export function newRecord(
  run: Pick<RunRecord, 'name' | 'preset' | 'settings' | 'corpus'>,
): RunRecord {
  return { ...run, id: newRunId(), createdAt: Date.now(), forkedFrom: null, recorded: false };
}

/** It goes on from `step`, unless a change means that the weights there are of no use to it. */
export function forkOf(parent: RunRecord, changes: SettingChanges, step: number): RunRecord {
  const settings = parseSettings({ ...parent.settings, ...changes });
  const changed = SETTING_KEYS.filter(
    (key) => settingValue(settings, key) !== settingValue(parent.settings, key),
  );
  if (changed.some((key) => aboutSetting(key).structural)) step = 0;
  if (step > settings.steps) {
    throw new InputError(
      `The fork would start at step ${step}, so it cannot end at ${settings.steps}.`,
    );
  }
  const name = nameAfter(
    parent.recorded ? defaultName(parent.preset, {}) : parent.name,
    Object.fromEntries(changed.map((key) => [key, settingValue(settings, key)])),
  );
  const { preset, corpus } = parent;
  return { ...newRecord({ name, preset, settings, corpus }), forkedFrom: { id: parent.id, step } };
}

/** "Classroom, motivator weight 0". */
function nameAfter(base: string, changes: SettingChanges): string {
  const described = Object.entries(changes).map(
    ([key, value]) => `${aboutSetting(key as SettingKey).label.toLowerCase()} ${value}`,
  );
  const shown = described.length > 3 ? [`${described.length} changes`] : described;
  return [base, ...shown].join(', ');
}

export function defaultName(preset: string, changes: SettingChanges): string {
  return nameAfter(PRESETS[preset]?.label ?? preset, changes);
}

/** "Classroom (2)", if "Classroom" is taken. */
export function numbered(name: string, taken: readonly string[]): string {
  const base = name.replace(/ \(\d+\)$/, '');
  for (let number = 2; taken.includes(name); number++) name = `${base} (${number})`;
  return name;
}

/** The rate to fork at when a run has diverged: a tenth of its own, and at most the default. */
export function gentlerRate({ learningRate }: Settings): number {
  return Math.min(Number((learningRate / 10).toPrecision(3)), parseSettings({}).learningRate);
}
