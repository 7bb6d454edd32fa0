/** Files in, corpus out: unpack, parse, lay out, split. docs/corpora.md gives the rules. */
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import type { Corpus, Sentence } from './corpus.ts';
import type { Corrections } from './corrections.ts';
import { Log, UnclearError, type FileReport, type LeftOut, type Note, type Remedy } from './log.ts';
import type { Block, Source } from './layout/block.ts';
import { commonFolders } from './layout/file-names.ts';
import { attachLabels, holdsLabels, withoutSidecars } from './layout/label-files.ts';
import { blocksOfLists, isReference } from './layout/lists.ts';
import { findOtherColumns } from './layout/other-columns.ts';
import { makeSentences } from './layout/sentences.ts';
import { settleSplits, withoutOverlap } from './layout/splits.ts';
import { findStyles } from './layout/styles.ts';
import { blockOfTable } from './layout/tables.ts';
import { baseName, has, keyOf, STYLE, withoutExtension } from './names.ts';
import { readSources } from './sources.ts';
import { unpack } from './unpack.ts';
import type { InputFile } from './input-file.ts';
import { listed, quoted } from '../support/wording.ts';

/** How the files were read. It is there even when they could not be, to be shown and corrected. */
export interface Account {
  files: FileReport[];
  notes: Note[];
  leftOut: LeftOut[];
  /** Before any were renamed or dropped. */
  stylesAsRead: string[];
  numericLabels: boolean;
}

export interface Problem {
  message: string;
  remedy?: Remedy;
}

export type Reading = Account &
  ({ corpus: Corpus; problem: null } | { corpus: null; problem: Problem });

function layOut(sources: readonly Source[], { pairing = 'auto' }: Corrections, log: Log): Block[] {
  const hasRewritesIn = (source: Source): boolean =>
    isReference(source) && !source.table.names && sources.length > 1;
  const isTable = (source: Source): boolean =>
    source.roles.label !== null || (source.roles.text.length > 1 && !hasRewritesIn(source));
  const tables = sources.filter(isTable);
  const others = withoutSidecars(
    sources.filter((source) => !isTable(source)),
    log,
  );
  const labelFiles = others.length > 1 ? others.filter(holdsLabels) : [];
  let lists = others.filter((source) => !labelFiles.includes(source));
  const blocks = [
    ...tables.map((table) => blockOfTable(table, tables, pairing, log)),
    ...attachLabels(labelFiles, lists, log),
  ];

  // Beside files that name their own styles, a plain list is no new style unless it says so.
  const styles = new Set(
    blocks
      .flatMap(({ strands }) => strands.flatMap(({ style }) => [...new Set([style].flat())]))
      .map(keyOf),
  );
  if (styles.size > 1) {
    lists = lists.filter(({ table: { path }, name, correction }) => {
      const words = [...name.folders.flat(), ...name.file].map(keyOf);
      if (
        correction.style ||
        correction.skip === false ||
        has(words.join(' '), STYLE) ||
        words.some((word) => styles.has(word))
      )
        return true;
      log.report(path, { skipped: 'its sentences have no style' });
      log.warn(`${path} was not read: its sentences have no style. Give it one to have it read.`);
      return false;
    });
  }
  return [...blocks, ...blocksOfLists(lists, pairing, log)];
}

/** After the one file or the one folder, or else after the styles. */
function nameFrom(paths: readonly string[], styles: readonly string[]): string {
  const shared = paths.length === 1 ? baseName(paths[0]) : commonFolders(paths)[0];
  return shared ? withoutExtension(shared) : listed(styles, 3);
}

function tooFewStyles(styles: readonly string[], log: Log): InputError {
  const skipped = [...log.files.values()].filter((file) => file.skipped);
  const reasons = skipped
    .slice(0, 3)
    .map(({ path, skipped: why }) => ` ${path} was not read: ${why}.`);
  const read = [...log.files.values()].filter((file) => !file.skipped).map(({ path }) => path);
  const cause =
    styles.length === 0
      ? 'There are no sentences to read.'
      : `${listed(read, 3)}: there is only one style, ${quoted(styles[0])}, and a corpus needs two. Add a file or a column for ` +
        'another style, or a column of labels, or give each file its style; if this is a table, choose its separator and columns.';
  return new InputError(cause + reasons.join(''));
}

/** Usually two files call one style by two names. */
function warnOfUntrained(sentences: readonly Sentence[], styles: string[], log: Log): void {
  const isTrained = styles.map(() => false);
  for (const { style, split } of sentences) isTrained[style] ||= split === 'train';
  const others = styles.filter((_, style) => !isTrained[style]);
  if (others.length === 0 || others.length === styles.length) return;
  log.warn(
    `No training sentence is in ${listed(others.map(quoted))}. If that is another name for a style, rename it.`,
  );
}

export async function readCorpus(
  inputs: readonly InputFile[],
  corrections: Corrections = {},
  watch: Watch = {},
): Promise<Reading> {
  const log = new Log();
  let labels = { asRead: [] as string[], numeric: false };
  const account = (): Account => ({
    files: [...log.files.values()],
    notes: log.notes,
    leftOut: [...log.leftOut.values()],
    stylesAsRead: labels.asRead,
    numericLabels: labels.numeric,
  });
  const reach = (task: string, done: number): void => {
    watch.signal?.throwIfAborted();
    watch.onProgress?.({ task, done, total: 1 });
  };

  try {
    reach('Unpacking', 0);
    const sources = await readSources(await unpack(inputs), corrections, log, (task, share) =>
      reach(task, 0.1 + 0.5 * share),
    );
    reach('Finding styles and pairs', 0.6);
    const blocks = layOut(sources, corrections, log);
    const strands = blocks.flatMap((block) => block.strands);
    const styles = findStyles(strands, corrections, log);
    labels = styles;
    if (styles.names.length < 2) throw tooFewStyles(styles.names, log);
    const isPaired = corrections.pairing !== 'none';
    const otherCells = corrections.dropColumns ? null : findOtherColumns(strands, log);
    const { sentences, parts } = makeSentences(blocks, styles, isPaired, otherCells, log);
    reach('Splitting', 0.75);
    settleSplits(parts, corrections.splitting ?? 'auto', log);
    warnOfUntrained(sentences, styles.names, log);
    const paths = sources.map(({ table }) => table.path);
    const corpus = {
      name: corrections.name?.trim() || nameFrom(paths, styles.names),
      styles: styles.names,
      sentences: corrections.dropOverlap ? withoutOverlap(sentences, log) : sentences,
    };
    return { ...account(), corpus, problem: null };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const remedy = error instanceof UnclearError ? error.remedy : undefined;
    return { ...account(), corpus: null, problem: { message: error.message, remedy } };
  }
}
