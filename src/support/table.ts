/** A table of plain values, for the page to show or an export to write. */

export type Cell = string | number | null;

export interface Table {
  title: string;
  columns: string[];
  rows: Cell[][];
  /** The names of the columns that hold corpus text, which an export can leave out. */
  textColumns?: string[];
}
