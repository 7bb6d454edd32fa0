/** What a user can tell the reader, in the preview or by flags. Whatever is left out is inferred. */
import type { Split } from './corpus.ts';

export const TEXT_FORMATS = ['lines', 'prose', 'table', 'json', 'tmx', 'labels'] as const;
export type TextFormat = (typeof TEXT_FORMATS)[number];
export type Format = TextFormat | 'markup' | 'xlsx' | 'parquet';

export const PAIRINGS = ['auto', 'lines', 'none'] as const;
export type Pairing = (typeof PAIRINGS)[number];

export const SPLITTINGS = ['auto', 'named', 'own'] as const;
export type Splitting = (typeof SPLITTINGS)[number];

/** A column is given by its name or by its number, counting from 1. Null says there is none. */
export interface FileCorrection {
  skip?: boolean;
  /** Its sentences are read without partners. */
  unpair?: boolean;
  encoding?: string;
  format?: TextFormat;
  separator?: string;
  /** Whether quotation marks enclose cells, as in CSV, or are ordinary characters. */
  quoting?: boolean;
  /** The line that holds the column names; 0 for none. */
  header?: number;
  textColumns?: string[];
  labelColumn?: string | null;
  groupColumn?: string | null;
  splitColumn?: string | null;
  style?: string;
  split?: Split;
  reference?: boolean;
}

export interface FileRule extends FileCorrection {
  /** A file or folder name, where `*` stands for any text. A leading `/` ties it to the top. */
  files: string;
}

export interface Corrections {
  name?: string;
  /** Later rules win. */
  rules?: FileRule[];
  pairing?: Pairing;
  splitting?: Splitting;
  /** Where to cut a numeric label into classes. */
  cuts?: number[];
  /** Two styles that get one name become one. */
  renames?: [from: string, to: string][];
  dropStyles?: string[];
  /** Cuts, renames and drops that fit no style are passed over: the preview keeps them for later. */
  lenient?: boolean;
  /** Leaves out of training whatever also stands in a held-out split. */
  dropOverlap?: boolean;
  /** Keeps none of a table's other columns. */
  dropColumns?: boolean;
}

export function matches(files: string, path: string): boolean {
  const pattern = files.replaceAll('\\', '/').replace(/^\.\/|\/$|\.gz$/g, '');
  // On the command line a file is typed with folders that its path here no longer has.
  if (!pattern.startsWith('/') && pattern.endsWith(`/${path}`)) return true;
  const pieces = `/${pattern}/`.replace('//', '^/').split('*');
  const whole = `^/${path}/`;
  let from = 0;
  return pieces.every((piece) => {
    const at = whole.indexOf(piece, from);
    from = at + piece.length;
    return at >= 0;
  });
}

export function correctionFor(path: string, { rules = [] }: Corrections): FileCorrection {
  return Object.assign({}, ...rules.filter((rule) => matches(rule.files, path)));
}

const SEPARATORS = new Map([
  ['tab', '\t'],
  ['\\t', '\t'],
  ['comma', ','],
  ['semicolon', ';'],
  ['space', ' '],
]);

/** A separator as typed: by its name, or itself. */
export const separatorNamed = (typed: string): string => SEPARATORS.get(typed) ?? typed;

/** "2.5, 3.5" as numbers; null if it is anything else. */
export function cutsIn(typed: string): number[] | null {
  const cuts = typed.split(',').map((part) => (part.trim() === '' ? NaN : Number(part)));
  return cuts.every(Number.isFinite) ? cuts : null;
}
