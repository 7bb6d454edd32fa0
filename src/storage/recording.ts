/**
 * A run to be looked at: a few of its frames, and perhaps its weights. Each is read only by the
 * release that wrote it, in an exported page or in Learn, so the format is no promise.
 */
import { unzipSync, zipSync } from 'fflate';
import { range, type NamedArrays } from '../support/arrays.ts';
import { readSafetensors, writeSafetensors } from '../support/safetensors.ts';
import type { Checkpoint, History, RunRecord } from './record.ts';

export interface Recording {
  record: RunRecord;
  history: History;
  checkpoint: Checkpoint | null;
}

/** Enough for a smooth replay. */
const MOST_FRAMES = 25;

export function writeRecording({
  record,
  history,
  checkpoint,
}: Recording): Uint8Array<ArrayBuffer> {
  const all = history.frames;
  const count = Math.min(MOST_FRAMES, all.length);
  const frames = range(count).map(
    (i) => all[Math.round((i * (all.length - 1)) / (count - 1 || 1))],
  );
  const arrays: NamedArrays = {};
  const json = JSON.stringify(
    { record, history: { ...history, frames, losses: [] }, checkpoint },
    (_, value: unknown) => {
      if (Number.isNaN(value)) return { $floats: null };
      if (!(value instanceof Float32Array)) return value;
      const name = String(Object.keys(arrays).length);
      arrays[name] = { shape: [value.length], data: value };
      return { $floats: name };
    },
  );
  const entries = { json: new TextEncoder().encode(json), arrays: writeSafetensors(arrays) };
  return zipSync(entries) as Uint8Array<ArrayBuffer>;
}

export function readRecording(bytes: Uint8Array): Recording {
  const entries = unzipSync(bytes);
  const arrays = readSafetensors(entries.arrays, 'The recording');
  return JSON.parse(new TextDecoder().decode(entries.json), (_, value) =>
    value?.$floats === undefined ? value : (arrays[value.$floats]?.data ?? NaN),
  );
}
