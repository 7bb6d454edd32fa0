/** Numbers, times, labels and markup round a sentence are no part of it. */
import { describe, expect, test } from 'vitest';
import {
  aligned,
  column,
  contentsOf,
  corpusIn,
  labelled,
  lines,
  paired,
  pairsOf,
  problemIn,
  unpaired,
} from './samples.ts';

const clock = (row) => `${10 + Math.floor(row / 60)}:${String(row % 60).padStart(2, '0')}`;
const each = (write) => (texts) => lines(texts.map(write));
const wrapped = (text) => text.replace(' ', '\n');
const escaped = (text) => text.replaceAll('"', '&quot;');

const WRAPPINGS = {
  '1.': each((text, row) => `${row + 1}. ${text}`),
  '1': each((text, row) => `${row + 1} ${text}`),
  '001)': each((text, row) => `${String(row).padStart(3, '0')}) ${text}`),
  's1:': each((text, row) => `s${row}: ${text}`),
  'verse numbers that start again': each((text, row) => `${1 + (row % 4)} ${text}`),
  '1 Kings 2:3': each((text, row) => `1 Kings 2:${row} ${text}`),
  'the times of lyrics': each((text, row) => `[${clock(row)}.50]${text}`),
  'a span in brackets': each((text, row) => `[${clock(row)}.000 --> ${clock(row)}.900]  ${text}`),
  'a bare span': each((text, row) => `00:${clock(row)},000 --> 00:${clock(row)},900 ${text}`),
  'a span with a dash': each((text, row) => `${clock(row)} - ${clock(row + 1)} ${text}`),
  'SGML on one line': (texts) =>
    `<doc>${texts.map((text, row) => `<seg id="${row}">${escaped(text)}</seg>`).join('')}</doc>`,
  'a span of frames': each((text, row) => `{${50 * row}}{${50 * row + 40}}${text}`),
  'a time above each line': each((text, row) => `${clock(row)}\n${text}`),
  SRT: each(
    (text, row) =>
      `${row}\n00:${clock(row)},000 --> 00:${clock(row)},900\n<i>${wrapped(text)}</i>\n`,
  ),
  WebVTT: (texts) =>
    `WEBVTT\n\n${each((text, row) => `${clock(row)}.000 --> ${clock(row)}.900 align:start\n${text}\n`)(texts)}`,
  SGML: (texts) =>
    `<srcset setid="a">\n<doc docid="b">\n<title>Ours</title>\n${each((text, row) => `<seg id="${row}">${escaped(text)}</seg>`)(texts)}</doc>\n</srcset>\n`,
  'bare lines in an element': (texts) => `<doc id="1">\n${lines(texts)}</doc>\n`,
  'CoNLL-U': each(
    (text, row) =>
      `# sent_id = ${row}\n# text = ${text}\n${each((word, at) => `${at + 1}\t${word.toUpperCase()}\t_\tX\t_\t_\t0\tdep\t_\t_`)(text.split(' '))}`,
  ),
  'CoNLL without comments': each((text) =>
    each((word, at) => `${at + 1}\t${word}\t_\tX\t_\t_\t0\tdep`)(text.split(' ')),
  ),
  'a word and its tag a line': each((text) => each((word) => `${word} NN O`)(text.split(' '))),
};

const LABELLINGS = {
  fastText: [([text, style]) => `__label__${style} ${text}`, ['a', 'b']],
  'fastText at the end': [([text, style]) => `${text} __label__${style}`, ['1', '2']],
  'a digit': [([text, style]) => `${style} ${text}`, ['0', '1']],
  'another digit': [([text, style]) => `${style} ${text}`, ['1', '5']],
  'a digit at the end': [([text, style]) => `${text} ${style}`, ['0', '1']],
  'a familiar word': [([text, style]) => `${style} ${text}`, ['formal', 'casual']],
  'a word after @': [([text, style]) => `${text}@${style}`, ['positive', 'neutral']],
  capitals: [([text, style]) => `${style} ${text}`, ['POSH', 'MATEY']],
  'a log': [
    ([text, style], row) => `2024-03-01T${clock(row)}:05Z ${style}: ${text}`,
    ['Ann', 'Bob'],
  ],
  brackets: [([text, style]) => `[${style}] ${text}`, ['posh', 'matey']],
  'a speaker': [([text, style]) => `${style}: ${text}`, ['DR. HALE', 'Zoë Ives']],
  'a numbered speaker': [([text, style], row) => `${row + 1}. ${style}: ${text}`, ['Q', 'A']],
  'a chat from Android': [
    ([text, style], row) => `1/3/24,\u00a0${clock(row)}\u202fAM - ${style}: ${wrapped(text)}`,
    ['Mum', '+44 20 7946 0000'],
  ],
  'a chat from an iPhone': [
    ([text, style], row) => `[01.03.24, ${clock(row)}:05] ${style}: ${text}`,
    ['Jörg', '小王'],
  ],
  IRC: [([text, style], row) => `[${clock(row)}] <${style}> ${text}`, ['ann_', 'bob']],
};

describe.each([8, 70])('%i sentences', (size) => {
  const pairs = pairsOf(size);

  test.each(Object.entries(WRAPPINGS))('come bare out of %s', async (_, write) => {
    const files = {
      'formal.txt': write(column(pairs, 0)),
      'informal.txt': write(column(pairs, 1)),
    };
    expect(contentsOf(await corpusIn(files))).toEqual(paired(pairs));
  });

  test.each(Object.entries(LABELLINGS))('take their styles from %s', async (_, [write, styles]) => {
    const rows = labelled(pairs, styles);
    expect(contentsOf(await corpusIn({ 'a.txt': lines(rows.map(write)) }))).toEqual(unpaired(rows));
  });

  test.each([
    (text, row) => `${[10, 7, 5][row % 3]} things: ${text}`,
    (text, row) => `${['Ann', 'Bob'][row % 2]}: ${text}`,
    (text, row) => (row % 2 ? `${1900 + row} saw that ${text}` : text),
    (text, row) => (row % 2 ? `10:30 is when ${text}` : text),
    (text) => `Good news, ${text}`,
  ])('keep what only looks like a prefix, case %#', async (write) => {
    const rows = pairs.map((pair, row) => pair.map((text) => write(text, row)));
    expect(contentsOf(await corpusIn(aligned(rows)))).toEqual(paired(rows));
  });
});

test("a chat's notices and attachments are left out", async () => {
  const rows = labelled(pairsOf(10), ['Ann', 'Bob']);
  const messages = [
    'Ann made this group',
    'Bob: <Media omitted>',
    ...rows.map(([text, name]) => `${name}: ${text}`),
  ];
  const chat = each((message, row) => `01/03/2024, ${clock(row)} - ${message}`)(messages);
  expect(contentsOf(await corpusIn({ 'chat.txt': chat }))).toEqual(unpaired(rows));
});

test('the format "lines" keeps a line whole', async () => {
  const rows = pairsOf(9).map((pair, row) => pair.map((text) => `${row}. ${text}`));
  const rules = [{ files: '*', format: 'lines' }];
  expect(contentsOf(await corpusIn(aligned(rows), { rules }))).toEqual(paired(rows));
});

test('first words that recur are no labels', async () => {
  expect(await problemIn({ 'a.txt': lines(column(pairsOf(40), 0)) })).toContain('only one style');
});
