/** Excel workbooks. */
import { zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { InputError, messageOf } from '../../support/errors.ts';
import { filesInZip } from '../zip.ts';
import type { InputFile } from '../input-file.ts';
import { holdTo } from '../limits.ts';
import { cellText, type Sheet } from './sheet.ts';

const FILLED_CELL = /<(?:\w+:)?c\s[^<>]{0,200}?\br="([A-Z]+)(\d+)"[^<>/]{0,200}>/g;

/** The library fills the whole rectangle up to the farthest cell, however empty it is. */
function checkExtent(xml: Uint8Array, path: string): void {
  let [rows, columns] = [0, 0];
  for (const [, letters, digits] of new TextDecoder().decode(xml).matchAll(FILLED_CELL)) {
    rows = Math.max(rows, Number(digits));
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0),
    );
  }
  holdTo('rows', rows, path);
  holdTo('columns', columns, path);
  holdTo('cells', rows * columns, path);
}

export async function parseWorkbook(file: InputFile): Promise<Sheet[]> {
  // Unpacked here and handed on uncompressed, so that the limit on size holds for a workbook too.
  const parts = Object.fromEntries(filesInZip(file).map(({ path, bytes }) => [path, bytes]));
  for (const [name, xml] of Object.entries(parts))
    if (name.includes('worksheets/')) checkExtent(xml, file.path);
  const book = await readWorkbook(zipSync(parts, { level: 0 })).catch((error: unknown) => {
    throw new InputError(`${file.path}: the workbook cannot be read (${messageOf(error)}).`);
  });
  const filled = book.filter(({ data }) => data.length > 0);
  return filled.map(({ sheet, data }) => ({
    path: filled.length > 1 ? `${file.path}/${sheet}` : file.path,
    format: 'xlsx',
    rows: data.map((row) => row.map((cell) => cellText(cell).replace(/\r\n?/g, '\n'))),
  }));
}
