/** A run's weights for use elsewhere: a zip that needs nothing of Unbraid to be read. */
import { zipSync } from 'fflate';
import { writeSafetensors } from '../support/safetensors.ts';
import type { Checkpoint, RunRecord } from './record.ts';
import { toJsonBytes } from '../support/json.ts';

/** The ids that come before the first word, so that line n names row n of the embedding. */
const SPECIAL_WORDS = ['<unk>', '<start>', '<end>', '<gap>'];

export function writeWeightsFile(
  { preset, settings, corpus }: RunRecord,
  { step, method }: Checkpoint,
): Uint8Array<ArrayBuffer> {
  const { vocabulary } = method;
  const rows = vocabulary.length > 0 ? [...SPECIAL_WORDS, ...vocabulary] : [];
  const words = rows.map((word) => `${word}\n`).join('');
  return zipSync({
    'model.safetensors': [writeSafetensors(method.weights), { level: 0 }],
    'vocabulary.txt': new TextEncoder().encode(words),
    'settings.json': toJsonBytes({ preset, step, styles: corpus.styles, settings }, 2),
  }) as Uint8Array<ArrayBuffer>;
}
