/** Parses each file into tables and finds what their columns are for. */
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { correctionFor, matches, type Corrections, type FileCorrection } from './corrections.ts';
import { parseFile } from './formats/parse.ts';
import { hasParagraphLines, parseProse } from './formats/prose.ts';
import type { Sheet } from './formats/sheet.ts';
import type { Journal, Role } from './journal.ts';
import type { Source } from './layout/block.ts';
import { commonFolders, parsePath } from './layout/file-names.ts';
import { tally } from './table/profile.ts';
import { findRoles, type Roles } from './table/roles.ts';
import { nameOf, tableOf, type Table } from './table/table.ts';
import type { InputFile } from './unpack.ts';
import { quoted } from './wording.ts';

const PREVIEW_ROWS = 6;
const PREVIEW_CHARACTERS = 300;

const PAPERWORK =
  /(^|\/)(read.?me|licen[cs]e|copying|notice|citation|changelog|dataset_(infos?|dict)|[^/]* licen[cs]e)([._-][^/]*)?$|(^|\/)model_outputs\/|\.(py|sh|ipynb|vocab|bib|ya?ml)$|\.xlsx\/(notes?|info|about|instructions|legend|cover)$/i;

/** The usual companions of a corpus are passed over, unless they are all there is or are asked for. */
function isSkipped(
  path: string,
  correction: FileCorrection,
  isAlone: boolean,
  journal: Journal,
): boolean {
  if (!(correction.skip ?? (!isAlone && PAPERWORK.test(path)))) return false;
  journal.report(path, {
    skipped: correction.skip ? 'as asked' : 'it is about the corpus, not part of it',
  });
  return true;
}

/** Long lines are paragraphs to be cut up, unless another file has a line for each of them. */
function cutParagraphs(sheets: Sheet[], corrections: Corrections, journal: Journal): Sheet[] {
  const lengths = tally(sheets.map(({ rows }) => rows.length));
  const linesIn = ({ rows }: Sheet): string[] => rows.map(([line]) => line);
  const isPlain = ({ format, path }: Sheet): boolean =>
    format === 'lines' && !correctionFor(path, corrections).format;
  const plain = sheets.filter(isPlain);
  const isSolitary = ({ rows }: Sheet): boolean =>
    rows.length === 1 || lengths.get(rows.length) === 1;
  // One style in sentences and another in whole lines would differ in more than style.
  const wordy = plain.filter((sheet) => isSolitary(sheet) && hasParagraphLines(linesIn(sheet)));
  const isProse =
    wordy.length > 0 && (plain.length < sheets.length || wordy.length > plain.length / 2);
  if (!isProse || corrections.pairing === 'lines') return sheets;
  journal.inform(
    'Lines of several sentences were taken for paragraphs, and cut into sentences. To keep them whole, choose the format "lines".',
  );
  const chosen = new Set(wordy.length > plain.length / 2 ? plain.filter(isSolitary) : wordy);
  return sheets.map((sheet) =>
    chosen.has(sheet) ? parseProse(sheet.path, linesIn(sheet).join('\n'), journal) : sheet,
  );
}

function describe(table: Table, roles: Roles | null, journal: Journal): void {
  const roleOf = (column: number): Role =>
    roles?.text.includes(column)
      ? 'text'
      : ((['label', 'group', 'split'] as const).find((role) => roles?.[role] === column) ??
        'ignored');
  journal.report(table.path, {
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
  journal: Journal,
  watch: Watch,
): Promise<Source[]> {
  for (const { path } of files) journal.report(path, {});
  let sheets: Sheet[] = [];
  for (const [done, file] of files.entries()) {
    watch.signal?.throwIfAborted();
    watch.onProgress?.({ task: 'Reading files', done, total: files.length });
    const correction = correctionFor(file.path, corrections);
    if (isSkipped(file.path, correction, files.length === 1, journal)) continue;
    const parsed = await parseFile(file, correction, journal);
    const { encoding } = journal.files.get(file.path) ?? {};
    if (parsed.length > 1) journal.files.delete(file.path);
    for (const sheet of parsed) {
      journal.report(sheet.path, { encoding, within: parsed.length > 1 ? file.path : undefined });
      if (
        !isSkipped(sheet.path, correctionFor(sheet.path, corrections), parsed.length === 1, journal)
      )
        sheets.push(sheet);
    }
  }
  const idle = corrections.rules?.find(
    (rule) => ![...journal.files.keys()].some((path) => matches(rule.files, path)),
  );
  if (idle && !idle.files.startsWith('/'))
    throw new InputError(`No file matches ${quoted(idle.files)}.`);
  if (sheets.length === 0) return [];

  sheets = cutParagraphs(sheets, corrections, journal);
  const sharedDepth = commonFolders(sheets.map(({ path }) => path)).length;
  return sheets.flatMap((sheet, done) => {
    watch.onProgress?.({ task: 'Finding columns', done, total: sheets.length });
    const { path, format, separator, quoting } = sheet;
    const correction = correctionFor(path, corrections);
    const name = parsePath(path, sharedDepth);
    const split = correction.split ?? name.split;
    journal.report(path, { format, separator, quoting, split: split ?? undefined });
    const table = tableOf(sheet, correction.header, journal);
    // The preview must show the columns even if their roles turn out to be unclear.
    describe(table, null, journal);
    if (!table.columns.some((cells) => cells.some(Boolean)))
      throw new InputError(`${path} has a header, but no rows under it.`);
    const roles = findRoles(table, correction, journal);
    describe(table, roles, journal);
    return { table, roles, name, split, correction };
  });
}
