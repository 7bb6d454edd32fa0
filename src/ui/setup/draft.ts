/** The next run, as the form has it so far. No edit to it touches a run that exists. */
import { create } from 'zustand';
import { BUILT_IN_CORPUS_ID } from '../../corpus/corpus.ts';
import { defaultPreset, PRESETS } from '../../methods/presets.ts';
import type { SettingKey, SettingChanges } from '../../methods/settings.ts';
import type { RunRecord } from '../../storage/record.ts';
import type { RunRequest } from '../../studio/state.ts';
import { studio, studioStore } from '../../studio/studio.ts';
import { selectedRun } from '../useStudio.ts';
import { changesBetween, readSetting } from './controls.ts';

type Typed = Partial<Record<SettingKey, string>>;

interface Draft {
  corpusId: string;
  preset: string;
  /** The settings that depart from the preset, as typed, so right or wrong. */
  typed: Typed;
  /** Until the user edits it, the draft follows the selected run. */
  edited: boolean;
}

const FIRST: Draft = {
  corpusId: BUILT_IN_CORPUS_ID,
  preset: defaultPreset(true),
  typed: {},
  edited: false,
};

export const useDraft = create<Draft>(() => FIRST);

export function chooseCorpus(corpusId: string): void {
  const paired = studioStore.getState().corpora.find(({ id }) => id === corpusId)?.paired ?? true;
  useDraft.setState({ corpusId, preset: defaultPreset(paired), typed: {}, edited: true });
}

export function choosePreset(preset: string): void {
  useDraft.setState({ preset, typed: {}, edited: true });
}

export function typeSettings(changes: Typed | SettingChanges): void {
  useDraft.setState(({ typed }) => ({ typed: { ...typed, ...asTyped(changes) }, edited: true }));
}

export function draftOf({ corpusId, preset, changes }: RunRequest): Draft {
  return { corpusId, preset, typed: asTyped(changes), edited: false };
}

function asTyped(changes: Typed | SettingChanges): Typed {
  return Object.fromEntries(Object.entries(changes).map(([key, value]) => [key, String(value)]));
}

/** The draft's request, without the settings that are wrongly typed, and those by key. */
export function readDraft(draft: Draft): { request: RunRequest; wrong: SettingKey[] } {
  const { corpusId, preset, typed } = draft;
  const changes: Record<string, unknown> = {};
  const wrong: SettingKey[] = [];
  for (const [key, text] of Object.entries(typed) as [SettingKey, string][]) {
    const reading = readSetting(key, text);
    if ('value' in reading) changes[key] = reading.value;
    else wrong.push(key);
  }
  return { request: { corpusId, preset, changes }, wrong };
}

/** The request that would make a run again. Rejects when the run came without its corpus. */
export async function requestOf({ corpus, preset, settings }: RunRecord): Promise<RunRequest> {
  // A run file from another release may name a preset that this one lacks.
  const request = {
    corpusId: corpus.id,
    preset: Object.hasOwn(PRESETS, preset) ? preset : 'classroom',
    changes: {},
  };
  return { ...request, changes: changesBetween(await studio.resolve(request), settings) };
}

studioStore.subscribe(async (state, before) => {
  const hasCorpus = (id: string): boolean => state.corpora.some((corpus) => corpus.id === id);
  if (state.corpora !== before.corpora && !hasCorpus(useDraft.getState().corpusId)) {
    useDraft.setState(FIRST);
  }

  const record = selectedRun(state)?.record;
  if (!record || record.id === selectedRun(before)?.record.id) return;
  const request = await requestOf(record).catch(() => null);
  if (request && !useDraft.getState().edited && studioStore.getState().selectedId === record.id) {
    useDraft.setState(draftOf(request));
  }
});
