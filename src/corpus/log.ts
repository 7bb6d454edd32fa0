/** The reader's account of itself: how it took each file, what it assumed and what it left out. */
import { InputError } from '../support/errors.ts';
import type { Split } from './corpus.ts';
import type { Corrections, Format } from './corrections.ts';
import { counted, listed, quoted } from '../support/wording.ts';

export type Role = 'text' | 'label' | 'group' | 'split' | 'ignored';

export interface FileReport {
  path: string;
  /** The file that holds it, if it is one of several sheets or lists. */
  within?: string;
  /** Why it was not read. */
  skipped?: string;
  format?: Format;
  encoding?: string;
  separator?: string;
  quoting?: boolean;
  /** The line of the column names; 0 for none. Absent where the format has no such choice. */
  header?: number;
  rows?: number;
  columns?: { name: string; role: Role }[];
  firstRows?: string[][];
  /** Only where the whole file has one. */
  style?: string;
  split?: Split;
  reference?: boolean;
  pairedWith?: string[];
}

export const SAVED_RUN = 'it is a saved run, not a corpus';

/** A report in a few words each: "table", "utf-8", "1,200 rows". */
export function factsOf(file: FileReport): string[] {
  const { skipped, format, separator, header, rows, style, split, pairedWith = [] } = file;
  if (skipped) return [`not read (${skipped})`];
  return [
    format,
    file.encoding,
    separator &&
      `separator ${separator === '\t' ? 'tab' : quoted(separator)}${file.quoting ? ' with quoting' : ''}`,
    header ? `header on line ${header}` : '',
    rows === undefined ? '' : counted(rows, format === 'prose' ? 'sentence' : 'row'),
    style && `${file.reference ? 'references in ' : ''}style ${quoted(style)}`,
    split && `named ${split}`,
    pairedWith.length > 0 ? `goes with ${listed(pairedWith, 2)}` : '',
  ].flatMap((fact) => fact || []);
}

export interface Note {
  /** A warning is for what may be a misreading, or may spoil a run. */
  tone: 'info' | 'warning';
  text: string;
  remedy?: Remedy;
}

/** A correction that would settle a note or a problem: a button in the page, flags in a shell. */
export interface Remedy {
  label: string;
  corrections: Pick<Corrections, 'pairing' | 'splitting' | 'dropOverlap'> & {
    skip?: string;
    unpair?: string;
  };
}

export interface LeftOut {
  reason: string;
  count: number;
  /** The first few. */
  places: string[];
}

export class UnclearError extends InputError {
  readonly remedy: Remedy;

  constructor(message: string, remedy: Remedy) {
    super(message);
    this.remedy = remedy;
  }
}

const PLACES_KEPT = 3;
const NOTES_KEPT = 40;

export class Log {
  readonly files = new Map<string, FileReport>();
  readonly leftOut = new Map<string, LeftOut>();
  /** By their text, so that nothing is said twice. */
  readonly #notes = new Map<string, Note>();

  /** A folder of thousands of files could give a note each, so warnings come first and the rest is counted. */
  get notes(): Note[] {
    const notes = [...this.#notes.values()].toSorted((a, b) => b.tone.localeCompare(a.tone));
    const more = notes.splice(NOTES_KEPT);
    if (more.length > 0) notes.push({ tone: more[0].tone, text: `And ${more.length} more notes.` });
    return notes;
  }

  report(path: string, facts: Omit<FileReport, 'path'>): void {
    this.files.set(path, { ...this.files.get(path), ...facts, path });
  }

  inform(text: string, remedy?: Remedy): void {
    this.#notes.set(text, { tone: 'info', text, remedy });
  }

  warn(text: string, remedy?: Remedy): void {
    this.#notes.set(text, { tone: 'warning', text, remedy });
  }

  /** `reason` completes "Left out: 3 ...". */
  leaveOut(reason: string, place: string, count = 1): void {
    if (count === 0) return;
    const entry = this.leftOut.get(reason) ?? { reason, count: 0, places: [] };
    entry.count += count;
    if (entry.places.length < PLACES_KEPT && !entry.places.includes(place))
      entry.places.push(place);
    this.leftOut.set(reason, entry);
  }
}
