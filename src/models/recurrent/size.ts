/** Refuses a GRU run that a browser tab could not hold. Each setting is in range, but they multiply. */
import { InputError } from '../../support/errors.ts';
import { gib, MEMORY_LIMIT } from '../limits.ts';
import type { Lexicon } from './lexicon.ts';
import type { GruSettings } from './settings.ts';

/** The weight, its gradient, Adam's two moments, and the copies that a checkpoint makes. */
const FLOATS_A_WEIGHT = 10;

/**
 * Null if it fits. `attended` is the size of the vector that the generator attends to for each
 * word, or 0. The factors are fitted to the peak memory of steps on `wasm`.
 */
export function refusalOfSize(
  { embeddingSize, hiddenSize, batchSize }: GruSettings,
  { vocabulary, examples }: Lexicon,
  attended: number,
): InputError | null {
  const weights = vocabulary.size * embeddingSize + 8 * hiddenSize * (hiddenSize + embeddingSize);
  const longest = examples.reduce((most, { ids }) => Math.max(most, ids.length), 0);
  const attention = attended > 0 ? 14 * (hiddenSize + attended) + 36 * longest : 0;
  const floatsAToken = 31 * hiddenSize + 12 * embeddingSize + vocabulary.size + attention;
  const bytesAt = (rows: number): number =>
    4 * (FLOATS_A_WEIGHT * weights + rows * (longest + 1) * floatsAToken);
  const bytes = bytesAt(Math.min(batchSize, examples.length));
  if (bytes <= MEMORY_LIMIT) return null;

  const fitting = [256, 128, 64, 32, 16, 8, 4].find((rows) => bytesAt(rows) <= MEMORY_LIMIT);
  return new InputError(
    `This model cannot train with these settings: a step needs about ${gib(bytes)} of memory, and a tab has ${gib(MEMORY_LIMIT)} to give. ` +
      `${fitting ? `This fits: batchSize=${fitting}. Or lower` : 'Lower'} hiddenSize, embeddingSize, vocabularySize or maxLength.`,
  );
}
