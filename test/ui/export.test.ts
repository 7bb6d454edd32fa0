import fc from 'fast-check';
import { marked } from 'marked';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { fileName } from '../../src/support/download.ts';
import { toCsv } from '../../src/support/csv.ts';
import { toMarkdown, withoutText } from '../../src/ui/export/formats.ts';
import { projectorFiles } from '../../src/storage/export/vectors.ts';

const PIECES = [
  ...'=+-@|*_`~\\[]()<>!&#$"\',;: \t\n\r',
  ...['<b>', '&amp;', '**', 'https://a.example/b', 'www.a.example', 'a@b.example', 'x', 'é', '漢'],
];
const awkward = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((p) => p.join(''));
const SEEDED = { seed: 1, numRuns: 500 };
const tableOf = (text) => ({ title: 'T', columns: [`h${text}`, 'n'], rows: [[text, -1.5]] });

describe('CSV', () => {
  test('gives text back, never as a formula, and numbers as numbers', () => {
    fc.assert(
      fc.property(awkward, (text) => {
        const csv = toCsv(tableOf(text));
        const [, [cell, number]] = Papa.parse(csv, { delimiter: ',', newline: '\r\n' }).data;
        expect([text, `'${text}`]).toContain(cell);
        expect(cell.trimStart()).not.toMatch(/^[=+\-@]/);
        expect(number).toBe('-1.5');
      }),
      SEEDED,
    );
  });

  test('leaves ordinary text as it is, and guards a heading too', () => {
    const table = { title: 'T', columns: ['=style', 'n'], rows: [['Thou art "he"', null]] };
    expect(toCsv(table)).toBe(`\uFEFF"'=style","n"\r\n"Thou art ""he""",\r\n`);
  });
});

test('a Markdown parser finds only text in a cell, and all of it', () => {
  fc.assert(
    fc.property(awkward, (text) => {
      const tokens = marked.lexer(toMarkdown(tableOf(text)));
      expect(tokens.map(({ type }) => type)).toEqual(['table']);
      const [[cell, number]] = tokens[0].rows;
      expect(cell.tokens.filter(({ type }) => type !== 'text' && type !== 'escape')).toEqual([]);
      expect(cell.tokens.map((token) => token.text).join('')).toBe(
        text.replace(/\s+/g, ' ').trim(),
      );
      expect(number.text).toBe('-1.5');
    }),
    SEEDED,
  );
});

test('corpus text can be left out of a table', () => {
  const table = {
    title: 'T',
    columns: ['x', 'Text'],
    rows: [[1, 'secret']],
    textColumns: ['Text'],
  };
  expect(withoutText(table)).toEqual({ title: 'T', columns: ['x'], rows: [[1]] });
});

describe('Embedding Projector files', () => {
  const content = { rows: 2, size: 2, data: Float32Array.of(1 / 3, -2e-7, 0, 5) };
  const sentences = [
    { text: 'one\ttwo\nthree', style: 0, group: 7, split: 'valid' },
    { text: '"=1+1"', style: 1, group: null, split: 'valid' },
  ];
  const files = (withText) =>
    projectorFiles({ content, style: null }, sentences, ['a', '=b'], withText);

  test('hold the very same floats, a line a sentence', () => {
    const rows = files(true)['content.tsv'].trimEnd().split('\n');
    expect(
      Float32Array.from(
        rows.flatMap((row) => row.split('\t')),
        Number,
      ),
    ).toEqual(content.data);
    expect(rows).toHaveLength(2);
    expect(files(true)).not.toHaveProperty(['style.tsv']);
  });

  test('keep each sentence on its line and in its column, or leave it out', () => {
    expect(files(true)['metadata.tsv']).toBe(
      `text\tstyle\tgroup\tsplit\none two three\ta\t7\tvalid\n'"=1+1"\t'=b\t\tvalid\n`,
    );
    expect(files(false)['metadata.tsv']).toBe(`style\tgroup\tsplit\na\t7\tvalid\n'=b\t\tvalid\n`);
  });
});

test.each([
  ['No motivator, seed 1.unbraid', 'no-motivator-seed-1.unbraid'],
  ['../a/b: <c>?.csv', 'a-b-c.csv'],
  ['Стиль 文体.svg', 'стиль-文体.svg'],
  ['???.unbraid', 'export.unbraid'],
  [`${'a'.repeat(300)}.png`, `${'a'.repeat(60)}.png`],
])('%s makes a safe file name', (name, expected) => {
  expect(fileName(name)).toBe(expected);
});
