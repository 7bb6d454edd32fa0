/**
 * A run to be looked at: its frames, and perhaps its weights. Each is read only by the
 * release that wrote it, in an exported page or in Learn, so the format is no promise.
 */
import { unzipSync, zipSync } from 'fflate';
import type { NamedArrays } from '../support/arrays.ts';
import { readSafetensors, writeSafetensors } from '../support/safetensors.ts';
import type { Checkpoint, History, RunRecord } from './record.ts';

export interface Recording {
  record: RunRecord;
  history: History;
  checkpoint: Checkpoint | null;
}

/** The same run gives the same bytes, whenever it is recorded. */
const NO_DATE = { mtime: '2000-01-01T12:00' };

export function writeRecording({
  record,
  history,
  checkpoint,
}: Recording): Uint8Array<ArrayBuffer> {
  const arrays: NamedArrays = {};
  const json = JSON.stringify(
    { record, history: { ...history, losses: [] }, checkpoint },
    (_, value: unknown) => {
      if (Number.isNaN(value)) return { $floats: null };
      if (!(value instanceof Float32Array)) return value;
      const name = String(Object.keys(arrays).length);
      arrays[name] = { shape: [value.length], data: value };
      return { $floats: name };
    },
  );
  const entries = { json: new TextEncoder().encode(json), arrays: writeSafetensors(arrays) };
  return zipSync(entries, NO_DATE) as Uint8Array<ArrayBuffer>;
}

export function readRecording(bytes: Uint8Array): Recording {
  const entries = unzipSync(bytes);
  const arrays = readSafetensors(entries.arrays, 'The recording');
  return JSON.parse(new TextDecoder().decode(entries.json), (_, value) =>
    value?.$floats === undefined ? value : (arrays[value.$floats]?.data ?? NaN),
  );
}
