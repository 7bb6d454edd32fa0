/** Parses each file into tables and finds what their columns are for. */
import { groupBy } from '../support/arrays.ts';
import { InputError } from '../support/errors.ts';

import { correctionFor, matches, type Corrections, type FileCorrection } from './corrections.ts';
import { parseFile } from './formats/parse.ts';
import { splitPrefixes } from './formats/prefixes.ts';
import { hasParagraphLines, parseProse } from './formats/prose.ts';
import type { Sheet } from './formats/sheet.ts';
import { UnclearError, type Log, type Role } from './log.ts';
import { compareLines } from './layout/alignment.ts';
import type { Source } from './layout/block.ts';
import { commonFolders, parsePath } from './layout/file-names.ts';
import { lineUp } from './layout/join.ts';
import { baseName, has, SIDE } from './names.ts';
import { profileOf } from './table/profile.ts';
import { findRoles, type Roles } from './table/roles.ts';
import { nameOf, tableOf, type Table } from './table/table.ts';
import type { InputFile } from './input-file.ts';
import { quoted } from '../support/wording.ts';

const MANY_FILES = 50;
const PREVIEW_ROWS = 6;
const PREVIEW_CHARACTERS = 300;

const PAPERWORK =
  /(^|\/)(read.?me|licen[cs]e|copying|notice|citation|changelog|sample_submission|dataset_(infos?|dict)|[^/]* licen[cs]e)([._-][^/]*)?$|(^|\/)model_outputs\/|\.(py|sh|ipynb|vocab|bib|ya?ml)$|\.xlsx\/(notes?|info|about|instructions|legend|cover)$/i;

/** These could be the name of a style, so they are passed over only beside two other files. */
const SIDELINE =
  /(^|[/._-])(vocab(ulary)?|ids|scores)(\.[^/.]*)?$|(^|\/)(notes?|info|about|meta(data)?|manifest|config|stats|sources|credits|checksums?|(md5|sha\d+)sums?)(\.(txt|md|json|md5))?$/i;

/** The usual companions of a corpus are passed over, unless they are all there is or are asked for. */
function isSkipped(path: string, { skip }: FileCorrection, others: number, log: Log): boolean {
  const isCompanion = (others > 0 && PAPERWORK.test(path)) || (others > 1 && SIDELINE.test(path));
  if (!(skip ?? isCompanion)) return false;
  log.report(path, { skipped: skip ? 'as asked' : 'it is about the corpus, not part of it' });
  log.leaveOut(skip ? 'files, as asked' : 'files about the corpus', path);
  return true;
}

const holdsText = (sheets: Sheet[]): boolean =>
  sheets.some(({ rows }) => rows.some((row) => row.some((cell) => cell.trim())));

/** One empty file among a few is a mistake. Among a folder of documents it is to be expected. */
function refuseEmpty(path: string, fileCount: number, log: Log): void {
  if (fileCount <= MANY_FILES) {
    const remedy = { label: 'Go on without it', corrections: { skip: path } };
    throw new UnclearError(`${path} is empty: it holds no text.`, remedy);
  }
  log.report(path, { skipped: 'it is empty' });
  log.leaveOut('empty files', path);
}

const linesIn = ({ rows }: Sheet): string[] => rows.map(([line = '']) => line);

/** Whether another file has a line for each of this one's: its label, or the same thing said again. */
function hasPartner(sheet: Sheet, equallyLong: readonly Sheet[]): boolean {
  return equallyLong
    .slice(0, 12)
    .some(
      (other) =>
        other !== sheet &&
        (has(baseName(other.path), SIDE) ||
          profileOf(linesIn(other)).words < 4 ||
          compareLines(linesIn(sheet), linesIn(other)).verdict === 'aligned'),
    );
}

/** Long lines are paragraphs to be cut up, unless they have partners. */
function cutParagraphs(sheets: Sheet[], corrections: Corrections, log: Log): Sheet[] {
  if (corrections.pairing === 'lines') return sheets;
  const byLength = groupBy(sheets, ({ rows }) => rows.length);
  const plain = sheets.filter(
    ({ format, path }) => format === 'lines' && !correctionFor(path, corrections).format,
  );
  const isSolitary = (sheet: Sheet): boolean =>
    sheet.rows.length === 1 || !hasPartner(sheet, byLength.get(sheet.rows.length)!);
  // One style in sentences and another in whole lines would differ in more than style.
  const wordy = plain.filter((sheet) => hasParagraphLines(linesIn(sheet)) && isSolitary(sheet));
  const areMost = wordy.length > plain.length / 2;
  const isBesideProse = sheets.some(({ format }) => format === 'prose');
  if (wordy.length === 0 || !(areMost || isBesideProse)) return sheets;
  log.inform(
    'Lines of several sentences were taken for paragraphs, and cut into sentences. To keep them whole, choose the format "lines".',
  );
  const chosen = new Set(areMost ? plain.filter(isSolitary) : wordy);
  return sheets.map((sheet) =>
    chosen.has(sheet) ? parseProse(sheet.path, linesIn(sheet).join('\n'), log) : sheet,
  );
}

function describe(table: Table, roles: Roles | null, log: Log): void {
  const roleOf = (column: number): Role =>
    roles?.text.includes(column)
      ? 'text'
      : ((['label', 'group', 'split'] as const).find((role) => roles?.[role] === column) ??
        'ignored');
  log.report(table.path, {
    rows: table.lines.length,
    columns: table.columns.map((_, column) => ({
      name: nameOf(table, column),
      role: roleOf(column),
    })),
    firstRows: table.lines
      .slice(0, PREVIEW_ROWS)
      .map((_, row) => table.columns.map((cells) => cells[row].slice(0, PREVIEW_CHARACTERS))),
  });
}

export async function readSources(
  files: readonly InputFile[],
  corrections: Corrections,
  log: Log,
  onProgress: (task: string, share: number) => void = () => {},
): Promise<Source[]> {
  for (const { path } of files) log.report(path, {});
  let sheets: Sheet[] = [];
  for (const [done, file] of files.entries()) {
    onProgress('Reading files', done / files.length / 2);
    const correction = correctionFor(file.path, corrections);
    if (isSkipped(file.path, correction, files.length - 1, log)) continue;
    const parsed = await parseFile(file, correction, log);
    if (parsed === null) continue;
    if (!holdsText(parsed)) {
      refuseEmpty(file.path, files.length, log);
      continue;
    }
    const { encoding } = log.files.get(file.path) ?? {};
    if (parsed.length > 1) log.files.delete(file.path);
    for (const sheet of parsed) {
      log.report(sheet.path, { encoding, within: parsed.length > 1 ? file.path : undefined });
      if (!isSkipped(sheet.path, correctionFor(sheet.path, corrections), parsed.length - 1, log))
        sheets.push(sheet);
    }
  }
  const idle = corrections.rules?.find(
    (rule) => ![...log.files.keys()].some((path) => matches(rule.files, path)),
  );
  if (idle && !idle.files.startsWith('/'))
    throw new InputError(`No file matches ${quoted(idle.files)}.`);
  if (sheets.length === 0) return [];

  const sharedDepth = commonFolders(sheets.map(({ path }) => path)).length;
  const names = sheets.map(({ path }) => parsePath(path, sharedDepth));
  const stems = names.map(({ folders, file }) =>
    [...folders.flat(), ...file].join('').replace(/\d/g, ''),
  );
  const areMany = new Set(stems).size > 1;
  sheets = sheets.map((sheet) => {
    const { format, style } = correctionFor(sheet.path, corrections);
    const hasOwnStyle = areMany || style !== undefined;
    return sheet.format === 'lines' && !format ? splitPrefixes(sheet, hasOwnStyle, log) : sheet;
  });
  const sources = cutParagraphs(sheets, corrections, log).map((sheet, done): Source => {
    onProgress('Finding columns', (1 + done / sheets.length) / 2);
    const { path, format, separator, quoting } = sheet;
    const correction = correctionFor(path, corrections);
    const name = names[done];
    const split = correction.split ?? name.split;
    log.report(path, { format, separator, quoting, split: split ?? undefined });
    const table = tableOf(sheet, correction.header, log);
    const isByMark =
      /^[,;]/.test(separator ?? '') && !correction.separator && !/\.csv$/i.test(path);
    if (isByMark && !table.names)
      log.inform(
        `${path} was read as a table, with ${quoted(separator!)} between its cells. If each line is one sentence, choose the format "lines".`,
      );
    // The preview must show the columns even if their roles turn out to be unclear.
    describe(table, null, log);
    if (!table.columns.some((cells) => cells.some(Boolean)))
      throw new InputError(`${path} has a header, but no rows under it.`);
    const roles = findRoles(table, correction, areMany, log);
    describe(table, roles, log);
    return { table, roles, name, split, correction };
  });
  if ((corrections.pairing ?? 'auto') === 'auto') lineUp(sources, log);
  return sources;
}
