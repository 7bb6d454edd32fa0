import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const FIXTURES = join(import.meta.dirname, '../fixtures');
export const TINY_BERT = join(FIXTURES, 'tiny-bert');
export const TINY_T5 = join(FIXTURES, 'tiny-t5-v1.1');
export const TINY_XLNET = join(FIXTURES, 'tiny-xlnet');

export function filesOf(folder) {
  return Object.fromEntries(
    readdirSync(folder).map((file) => [file, readFileSync(join(folder, file))]),
  );
}

/** Serves the same files under any model name. */
export function resourcesOf(files) {
  return { modelFile: async (_, file) => files[file] ?? null, userFile: async () => null };
}

export function largestGap(found, expected) {
  if (found.length !== expected.length) return Infinity;
  return Array.from(found).reduce((most, x, i) => Math.max(most, Math.abs(x - expected[i])), 0);
}

export const skipWithoutHub = (skip) => (error) => {
  if (!/Could not download|HF_HUB_OFFLINE/.test(error.message)) throw error;
  console.warn(`Skipped, as the hub cannot be reached: ${error.message}`);
  skip();
};
