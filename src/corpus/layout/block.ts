/** Rows of sentences whose styles and pairing are settled: the last step before a corpus. */
import type { Split } from '../corpus.ts';
import type { FileCorrection } from '../corrections.ts';
import type { Roles } from '../table/roles.ts';
import type { Table } from '../table/table.ts';
import type { PathName } from './file-names.ts';

/** A table, with all that is known about it on its own. */
export interface Source {
  table: Table;
  roles: Roles;
  name: PathName;
  split: Split | null;
  correction: FileCorrection;
}

/** One column of sentences. */
export interface Strand {
  source: Source;
  texts: string[];
  /** One for all rows, or a label a row. */
  style: string | string[];
  reference?: boolean;
}

/** Row n of each strand is one group. A lone strand is unpaired, unless its table has a group column. */
export interface Block {
  strands: Strand[];
  /** Blocks of one part and one split came as one data set. */
  part: string;
}

export const textsOf = ({ table, roles }: Source): string[] => table.columns[roles.text[0]];

/** Blank lines at the end are not counted. */
export const lengthOf = (texts: readonly string[]): number => texts.findLastIndex(Boolean) + 1;

/** A blank last line may be a missing sentence or mere spacing, so either count will do. */
export function isEquallyLong(a: readonly string[], b: readonly string[]): boolean {
  return Math.max(lengthOf(a), lengthOf(b)) <= Math.min(a.length, b.length);
}
