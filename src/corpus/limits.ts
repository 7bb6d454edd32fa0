/** How much the reader takes. Past these it refuses at once, before memory runs out. */
import { InputError } from '../support/errors.ts';
import { figure } from '../support/wording.ts';

const MB = 1_000_000;

const LIMITS = {
  bytes: { most: 1000 * MB, of: 'bytes in all, unpacked' },
  // A JavaScript string ends at 2 ** 29 characters.
  fileBytes: { most: 500 * MB, of: 'bytes in one file' },
  files: { most: 200_000, of: 'files' },
  archiveDepth: { most: 4, of: 'archives inside one another' },
  nesting: { most: 64, of: 'levels of nesting' },
  rows: { most: 5_000_000, of: 'lines or rows' },
  columns: { most: 1000, of: 'columns' },
  cells: { most: 100_000_000, of: 'cells' },
  characters: { most: 100_000, of: 'characters in one line or cell' },
  sentences: { most: 5_000_000, of: 'sentences' },
  styles: { most: 100, of: 'styles' },
};

export type Limit = keyof typeof LIMITS;

export const mostOf = (limit: Limit): number => LIMITS[limit].most;

export function holdTo(limit: Limit, amount: number, place: string): void {
  const { most, of } = LIMITS[limit];
  if (amount <= most) return;
  throw new InputError(`${place}: past the limit of ${figure(most)} ${of}.`);
}
