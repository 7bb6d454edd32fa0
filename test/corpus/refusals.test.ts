/** What cannot be read is refused with its cause, and what is too large before it takes the memory. */
import { gzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { mostOf } from '../../src/corpus/limits.ts';
import { bytesOf, csv, pairsOf, problemIn, tsv } from './samples.ts';
import { parquet, tmx, xlsx, zip } from './writers.ts';

const rows = [['formal', 'informal'], ...pairsOf(20)];
const table = tsv(rows);
const half = (whole) => whole.slice(0, whole.length >> 1);

function patchedZip(patch, options = {}, text = table) {
  const bytes = Buffer.from(zip({ 'a.tsv': text }, options));
  patch(bytes, bytes.indexOf('PK\x01\x02'));
  return { 'a.zip': bytes };
}

async function farCell() {
  const parts = unzipSync(await xlsx({ Sheet1: rows }));
  const sheet = 'xl/worksheets/sheet1.xml';
  const far = new TextDecoder().decode(parts[sheet]).replace('r="B21"', 'r="XFD1048576"');
  return { 'a.xlsx': zip({ ...parts, [sheet]: far }) };
}

test.each([
  [() => ({ 'formal.txt': 'Good day.\n', 'informal.txt': '' }), 'informal.txt is empty'],
  [() => ({ 'a.csv': '\ufeff \r\n,\r\n' }), 'a.csv'],
  [() => ({ 'a.csv': 'formal,informal\n' }), 'a.csv has a header, but no rows'],
  [
    () => ({ 'a.csv': 'formal,informal,score\nGo now.,,1.5\nSit down.,,2.5\n' }),
    'the column "informal" is empty',
  ],
  [() => ({ 'a.json': '[]' }), 'a.json is empty'],
  [() => ({ 'a.txt': 'One.\nTwo.\n' }), 'only one style'],
  [() => ({ 'a.csv': '1,2\n3,4\n' }), 'no column holds sentences'],
  [() => ({ 'a.pdf': '%PDF-1.7' }), 'a.pdf was not read: it is a PDF'],
  [() => ({ 'a.csv': '<!DOCTYPE html><p>Not found' }), 'it is HTML'],
  [() => ({ 'a.csv': 'version https://git-lfs.github.com/spec/v1\n' }), 'Git LFS pointer'],
  [
    () => ({ 'a.jsonl': '{"a": "One.", "b": "1"}\n{"a": "Two.", "b": \n{"a": "Three."}\n' }),
    'a.jsonl, line 2: this is not valid JSON',
  ],
  [
    () => ({ 'a.json': '[\n  {"a": "One."},\n  {"a" "Two."}\n]' }),
    'a.json, line 3: this is not valid JSON',
  ],
  [() => ({ 'a.tmx': half(tmx(rows)) }), 'not valid TMX'],
  [() => ({ 'a.parquet': half(parquet(rows)) }), 'damaged or cut short'],
  [
    async () => ({ 'a.xlsx': half(new Uint8Array(await xlsx({ Sheet1: rows }))) }),
    'a.xlsx is cut off',
  ],
  [() => ({ 'a.gz': half(new Uint8Array(gzipSync(table))) }), 'damaged or cut short'],
  [
    () => patchedZip((bytes) => (bytes[100] ^= 1), { level: 0 }),
    'a.tsv does not match its checksum',
  ],
  [() => patchedZip((bytes, entry) => (bytes[entry + 8] |= 1)), 'needs a password'],
  [
    () =>
      patchedZip(
        (bytes, entry) => bytes.writeUInt32LE(6e8, entry + 24),
        { level: 0 },
        table.repeat(500),
      ),
    'past the limit of 500,000,000 bytes',
  ],
  [
    () => ({ a: [1, 2, 3, 4, 5].reduce((inner) => zip({ a: inner }), bytesOf(table)) }),
    'archives inside one another',
  ],
  [() => ({ 'a.json': '['.repeat(1e6) }), 'levels of nesting'],
  [() => ({ 'a.tmx': `<tmx>${'<a>'.repeat(1e5)}` }), 'levels of nesting'],
  [
    () => ({ 'a.tsv': `${table}${'a'.repeat(mostOf('characters') + 1)}\tb\n` }),
    'a.tsv, line 22: past the limit of 100,000 characters',
  ],
  [() => ({ 'a.txt': '\n'.repeat(mostOf('rows') + 1) }), 'lines or rows'],
  [() => ({ 'a.csv': `${'ab,'.repeat(2000)}\n`.repeat(3) }), '1,000 columns'],
  [farCell, '1,000 columns'],
  [
    () => ({
      'a.csv': csv([
        ['text', 'label'],
        ...pairsOf(300).map(([text], row) => [text, `kind${row % 150}`]),
      ]),
    }),
    '150 styles',
  ],
])('case %#', async (write, cause) => {
  expect(await problemIn(await write())).toContain(cause);
});
