/** Excel workbooks. */
import { zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { InputError, messageOf } from '../../support/errors.ts';
import { unzip, type InputFile } from '../unpack.ts';
import { cellText, type Sheet } from './sheet.ts';

export async function parseWorkbook(file: InputFile): Promise<Sheet[]> {
  // Unpacked here and handed on uncompressed, so that the limit on size holds for a workbook too.
  const parts = Object.fromEntries(unzip(file).map(({ path, bytes }) => [path, bytes]));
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
