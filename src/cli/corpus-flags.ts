/** The flags that correct how a corpus is read: the command line's form of the page's preview. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import { CATALOGUE } from '../corpus/catalogue.ts';
import { SPLITS } from '../corpus/corpus.ts';
import {
  cutsIn,
  PAIRINGS,
  separatorNamed,
  SPLITTINGS,
  TEXT_FORMATS,
  type Corrections,
  type FileCorrection,
  type FileRule,
  type Pairing,
  type Splitting,
} from '../corpus/corrections.ts';
import type { Remedy } from '../corpus/log.ts';

interface FileFlag {
  value: string;
  help: string;
  parse: (value: string) => FileCorrection;
}

function oneOf<T extends string>(value: string, choices: readonly T[]): T {
  const choice = choices.find((each) => each === value);
  if (choice === undefined)
    throw new InvalidArgumentError(`It must be one of: ${choices.join(', ')}.`);
  return choice;
}

function filled(value: string): string {
  if (value === '') throw new InvalidArgumentError('It must not be empty.');
  return value;
}

function headerLine(value: string): number {
  if (/^(none|\d+)$/.test(value)) return Number(value) || 0;
  throw new InvalidArgumentError('It must be a line number, or none.');
}

const column = (value: string): string | null => (value === 'none' ? null : filled(value));
const isYes = (value: string): boolean => oneOf(value, ['yes', 'no']) === 'yes';

/** Each takes VALUE for all files or FILES=VALUE for some, and may be repeated. */
const FILE_FLAGS = {
  encoding: {
    value: 'name',
    help: 'such as utf-8 or windows-1252',
    parse: (encoding) => ({ encoding: filled(encoding) }),
  },
  readAs: {
    value: 'format',
    help: TEXT_FORMATS.join(', '),
    parse: (v) => ({ format: oneOf(v, TEXT_FORMATS) }),
  },
  separator: {
    value: 'mark',
    help: 'tab, comma, semicolon or any text',
    parse: (v) => ({ separator: separatorNamed(filled(v)) }),
  },
  quoting: {
    value: 'yes|no',
    help: 'whether quotation marks enclose cells',
    parse: (v) => ({ quoting: isYes(v) }),
  },
  header: {
    value: 'line',
    help: 'the line of the column names, or none',
    parse: (v) => ({ header: headerLine(v) }),
  },
  textColumns: {
    value: 'a,b',
    help: 'the columns of sentences, by name or number',
    parse: (v) => ({ textColumns: filled(v).split(',') }),
  },
  labelColumn: {
    value: 'column',
    help: 'the column of styles, or none',
    parse: (v) => ({ labelColumn: column(v) }),
  },
  groupColumn: {
    value: 'column',
    help: 'the column that pairs rows, or none',
    parse: (v) => ({ groupColumn: column(v) }),
  },
  splitColumn: {
    value: 'column',
    help: 'the column of splits, or none',
    parse: (v) => ({ splitColumn: column(v) }),
  },
  fileStyle: {
    value: 'style',
    help: "the style of a file's sentences",
    parse: (style) => ({ style: filled(style) }),
  },
  fileSplit: {
    value: 'split',
    help: SPLITS.join(', '),
    parse: (v) => ({ split: oneOf(v, SPLITS) }),
  },
  reference: {
    value: 'yes|no',
    help: 'whether a file holds reference rewrites',
    parse: (v) => ({ reference: isYes(v) }),
  },
  skip: { value: 'files', help: 'do not read these', parse: () => ({ skip: true }) },
  unpair: { value: 'files', help: 'read these without partners', parse: () => ({ unpair: true }) },
  keep: {
    value: 'files',
    help: 'read these, though named like a README',
    parse: () => ({ skip: false }),
  },
} satisfies Record<string, FileFlag>;

export type CorpusFlags = { [Name in keyof typeof FILE_FLAGS]?: FileRule[] } & {
  catalogue?: string;
  corpusName?: string;
  pairing?: Pairing;
  splits?: Splitting;
  cut?: number[];
  renameStyle?: [string, string][];
  dropStyle?: string[];
  dropOverlap?: boolean;
  dropColumns?: boolean;
};

function cutPoints(text: string): number[] {
  const cuts = cutsIn(text);
  if (cuts) return cuts;
  throw new InvalidArgumentError('It must be numbers with commas between them, such as 2.5,3.5.');
}

/** "a=b" as [a, b]; text with nothing before an `=` as [undefined, text]. */
function splitAtEquals(text: string): [string | undefined, string] {
  const at = text.indexOf('=');
  return at > 0 ? [text.slice(0, at), text.slice(at + 1)] : [undefined, text];
}

function renaming(text: string, earlier: [string, string][] = []): [string, string][] {
  const [from, to] = splitAtEquals(text);
  if (from === undefined) throw new InvalidArgumentError('It must be OLD=NEW.');
  return [...earlier, [from, filled(to)]];
}

export function addCorpusFlags(command: Command): Command {
  const choice = (flags: string, help: string, choices: readonly string[]): Option =>
    new Option(flags, help).choices(choices);
  const catalogue = CATALOGUE.map(({ id }) => id);
  command
    .optionsGroup('The corpus:')
    .addOption(choice('--catalogue <id>', 'download a public corpus', catalogue))
    .option('--corpus-name <name>', 'what the studio calls it')
    .addOption(choice('--pairing <how>', 'pair files line by line, or nothing at all', PAIRINGS))
    .addOption(choice('--splits <how>', 'keep the splits as named, or make our own', SPLITTINGS))
    .option('--cut <numbers>', 'cut a numeric label into classes at these values', cutPoints)
    .option('--rename-style <old=new>', 'rename a style; one name for two merges them', renaming)
    .option('--drop-style <style>', 'leave a style out', (style, earlier: string[] = []) => [
      ...earlier,
      style,
    ])
    .option('--drop-overlap', 'leave out of training what is also held out')
    .option('--drop-columns', "keep none of a table's other columns, which can colour the maps")
    .optionsGroup('Its files (VALUE is for all of them, FILES=VALUE for some):');
  for (const [name, { value, help, parse }] of Object.entries<FileFlag>(FILE_FLAGS)) {
    const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    command.option(`--${flag} <${value}>`, help, (text, earlier: FileRule[] = []) => {
      const [files = '*', setting] = value === 'files' ? [filled(text), ''] : splitAtEquals(text);
      return [...earlier, { files, ...parse(setting) }];
    });
  }
  return command.optionsGroup('Options:');
}

/** The flags' corrections, over those that come with a catalogue entry. */
export function correctionsOf(flags: CorpusFlags, base: Corrections = {}): Corrections {
  const names = Object.keys(FILE_FLAGS) as (keyof typeof FILE_FLAGS)[];
  return {
    name: flags.corpusName ?? base.name,
    rules: [...(base.rules ?? []), ...names.flatMap((name) => flags[name] ?? [])],
    pairing: flags.pairing ?? base.pairing,
    splitting: flags.splits,
    cuts: flags.cut,
    renames: [...(base.renames ?? []), ...(flags.renameStyle ?? [])],
    dropStyles: flags.dropStyle,
    dropOverlap: flags.dropOverlap ?? base.dropOverlap,
    dropColumns: flags.dropColumns,
  };
}

export function withRemedy(text: string, remedy: Remedy | undefined): string {
  if (!remedy) return text;
  const { pairing, splitting, skip, unpair } = remedy.corrections;
  const flag =
    (pairing && `--pairing ${pairing}`) ??
    (splitting && `--splits ${splitting}`) ??
    (skip && `--skip ${JSON.stringify(skip)}`) ??
    (unpair && `--unpair ${JSON.stringify(unpair)}`) ??
    '--drop-overlap';
  return `${text} To ${remedy.label.toLowerCase()}: ${flag}`;
}
