/** A run's weights for use elsewhere, in files that need nothing of Unbraid to be read. */
import type { Files } from '../../support/files.ts';
import { toJsonBytes } from '../../support/json.ts';
import { writeSafetensors } from '../../support/safetensors.ts';
import type { Checkpoint, RunRecord } from '../record.ts';

/** The ids that come before the first word, so that line n names row n of the embedding. */
const SPECIAL_WORDS = ['<unk>', '<start>', '<end>', '<gap>'];

export function weightFiles(
  { preset, settings, corpus, ownLosses }: RunRecord,
  { step, method }: Checkpoint,
): Files {
  const { vocabulary } = method;
  const rows = vocabulary.length > 0 ? [...SPECIAL_WORDS, ...vocabulary] : [];
  return {
    'model.safetensors': writeSafetensors(method.weights),
    'vocabulary.txt': rows.map((word) => `${word}\n`).join(''),
    'settings.json': toJsonBytes({ preset, step, styles: corpus.styles, settings, ownLosses }, 2),
  };
}
