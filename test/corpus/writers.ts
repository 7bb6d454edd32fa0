/** The formats that are not plain text, written by libraries other than those that read them. */
import { zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import writeWorkbook from 'write-excel-file/node';
import { bytesOf } from './samples.ts';

/** `sheets` gives each sheet's rows by its name. */
export function xlsx(sheets) {
  const book = Object.entries(sheets).map(([sheet, rows]) => ({
    sheet,
    // The writer keeps its strings in a plain object, and so cannot write "constructor" as it is.
    data: rows.map((row) =>
      row.map((cell) => (cell in {} ? `${cell} ` : cell === '' ? null : cell)),
    ),
  }));
  return writeWorkbook(book).toBuffer();
}

export function parquet([names, ...rows], options = {}) {
  const columnData = names.map((name, index) => ({ name, data: rows.map((row) => row[index]) }));
  return new Uint8Array(parquetWriteBuffer({ columnData, ...options }));
}

export function tmx([names, ...rows]) {
  const escape = (text) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const version = (text, index) =>
    text && `<tuv xml:lang="${escape(names[index])}"><seg>${escape(text)}</seg></tuv>`;
  const units = rows.map((row) => `<tu>${row.map(version).join('')}</tu>\n`).join('');
  return `<?xml version="1.0"?>\n<tmx version="1.4"><header/><body>\n${units}</body></tmx>\n`;
}

export function zip(files, options = {}) {
  const entries = Object.entries(files).map(([path, contents]) => [path, bytesOf(contents)]);
  return zipSync(Object.fromEntries(entries), options);
}

export function tar(files) {
  const blocks = Object.entries(files).flatMap(([path, contents]) => {
    const [head, body] = [Buffer.alloc(512), bytesOf(contents)];
    head.write(path);
    head.write(body.length.toString(8).padStart(11, '0'), 124);
    head.write('0', 156);
    head.write('ustar', 257);
    return [head, body, Buffer.alloc(-body.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}
