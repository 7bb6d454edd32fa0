/**
 * No checkpoint holds a pretrained model, so a run notes which one it read, and is given that one
 * again or none. The engine hands every method its resources through here.
 */
import CRC32 from 'crc-32';
import { InputError } from '../../support/errors.ts';
import type { Watch } from '../../support/progress.ts';
import type { Resources } from '../model.ts';

export interface Pin {
  /** Null for a folder, and where the hub named none. */
  commit: string | null;
  /** The checksum of each file that was asked for; null if the model had no such file. */
  files: Record<string, number | null>;
}

/** By the model's name. */
export type Pins = Record<string, Pin>;

const CARRIAGE_RETURN = 0x0d;

/** Holds each file to its entry in `pins`, and adds an entry for a file that has none. */
export function pinned(resources: Resources, pins: Pins): Resources {
  return {
    ...resources,
    async modelFile(model, file, watch) {
      if (!Object.hasOwn(pins, model)) pins[model] = { commit: null, files: {} };
      const pin = pins[model];
      // A file that has been added since would change the tokeniser.
      if (pin.files[file] === null) return null;
      if (file in pin.files) return findAgain(resources, model, file, pin, watch);
      const bytes = await resources.modelFile(model, file, watch);
      pin.files[file] = bytes && checksumOf(file, bytes);
      pin.commit ??= (await resources.commitOf?.(model)) ?? null;
      return bytes;
    },
  };
}

/** Under its own name first, since that is likely cached, and most commits change only a README. */
async function findAgain(
  resources: Resources,
  model: string,
  file: string,
  { commit, files }: Pin,
  watch?: Watch,
): Promise<Uint8Array> {
  const atCommit = commit ? [`${model.split('@')[0]}@${commit}`] : [];
  const failures = new Map<string, unknown>();
  for (const name of [model, ...atCommit, ...((await resources.namesakesOf?.(model)) ?? [])]) {
    const bytes = await resources.modelFile(name, file, watch).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      failures.set(name, error);
    });
    if (bytes && checksumOf(file, bytes) === files[file]) return bytes;
  }
  if (failures.has(model)) throw failures.get(model);
  const change = file.endsWith('.safetensors') ? 'weights differ' : `${file} differs or is gone`;
  const remedy = commit ? `Its commit ${commit} could not be had.` : 'The run needs it as it was.';
  throw new InputError(
    `${model} is not the model that this run was trained on: its ${change}. ${remedy}`,
  );
}

/** Git changes the line ends of a text file on Windows, which changes nothing that is read. */
function checksumOf(file: string, bytes: Uint8Array): number {
  const isText = /\.(json|txt)$/.test(file);
  return CRC32.buf(isText ? bytes.filter((byte) => byte !== CARRIAGE_RETURN) : bytes);
}
