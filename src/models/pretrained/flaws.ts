/** Tells a model's file from what a bad connection leaves in its place, so that none is cached. */
import { messageOf } from '../../support/errors.ts';
import { tryJsonBytes } from '../../support/json.ts';
import { openSafetensors } from '../../support/safetensors.ts';
import { readSentencePiece, wordPieceSpec } from './tokeniser-specs.ts';

/** Null for a sound file. Only the model's config.json can show that a vocab.txt is short. */
export function flawOf(file: string, bytes: Uint8Array, config: Uint8Array | null): string | null {
  if (file.endsWith('.json')) {
    const json = tryJsonBytes(bytes);
    if (!json || typeof json !== 'object') return 'it is cut off, or is not JSON';
    return 'error' in json ? 'an error message came in its place' : null;
  }
  try {
    if (file.endsWith('.safetensors')) openSafetensors(bytes, 'it');
    if (file === 'spiece.model') readSentencePiece(bytes);
    if (file === 'vocab.txt') {
      const sizes = config && (tryJsonBytes(config) as { vocab_size?: number } | undefined);
      wordPieceSpec(bytes, {}, sizes?.vocab_size ?? 0);
    }
    return null;
  } catch (error) {
    return messageOf(error).replace(/\.$/, '');
  }
}
