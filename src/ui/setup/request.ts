/** The request that would make a run again. */
import { PRESETS } from '../../methods/presets.ts';
import type { RunRequest } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import type { RunRecord } from '../../storage/record.ts';
import { changesBetween } from './controls.ts';

/** Rejects when the run came without its corpus. */
export async function requestOf({ corpus, preset, settings }: RunRecord): Promise<RunRequest> {
  // A run file from another release may name a preset that this one lacks.
  const request = {
    corpusId: corpus.id,
    preset: Object.hasOwn(PRESETS, preset) ? preset : 'classroom',
    changes: {},
  };
  return { ...request, changes: changesBetween(await studio.resolve(request), settings) };
}
