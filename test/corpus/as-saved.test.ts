/** Files as people and their programs really save them: the same corpus, or the cause. */
import { describe, expect, test } from 'vitest';
import {
  column,
  contentsOf,
  corpusIn,
  csv,
  jsonLines,
  labelled,
  lines,
  paired,
  pairsOf,
  problemIn,
  read,
  said,
  tsv,
  unpaired,
} from './samples.ts';
import { parquet, tmx, xlsx, zip } from './writers.ts';

const HEAD = ['formal', 'informal'];
const utf16 = (text) => Buffer.from(text, 'utf16le');
const aligned = (rows, [a, b] = HEAD) => ({
  [`${a}.txt`]: lines(column(rows, 0)),
  [`${b}.txt`]: lines(column(rows, 1)),
});
const records = (rows, names = HEAD) =>
  rows.map((row) => Object.fromEntries(row.map((cell, i) => [names[i], cell || null])));

const TEXT_FORMATS = {
  files: aligned,
  CSV: (rows, names = HEAD) => ({ 'a.csv': csv([names, ...rows]) }),
  TSV: (rows, names = HEAD) => ({ 'a.tsv': tsv([names, ...rows]) }),
  bars: (rows, names = HEAD) => ({ 'a.txt': tsv([names, ...rows], ' ||| ') }),
  'JSON Lines': (rows, names = HEAD) => ({ 'a.jsonl': jsonLines(records(rows, names)) }),
  TMX: (rows, names = HEAD) => ({ 'a.tmx': tmx([names, ...rows]) }),
};
const FORMATS = {
  ...TEXT_FORMATS,
  xlsx: async (rows, names = HEAD) => ({ 'a.xlsx': await xlsx({ Sheet1: [names, ...rows] }) }),
  Parquet: (rows, names = HEAD) => ({ 'a.parquet': parquet([names, ...rows]) }),
};

const SAVINGS = {
  'a BOM': (text) => `\ufeff${text}`,
  'UTF-16 LE': (text) => utf16(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  'UTF-16 BE': (text) => utf16(`\ufeff${text}`).swap16(),
  'UTF-16 without a BOM': utf16,
  'Windows-1252': (text) => Buffer.from(text.replaceAll('’', '\x92'), 'latin1'),
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'mixed line ends': (text) => text.replace(/\n/g, (_, at) => ['\n', '\r\n', '\r'][at % 3]),
  'no final line end': (text) => text.trimEnd(),
  'blank lines at the end': (text) => `${text}\n \n\n`,
  'NULs and Ctrl-Z': (text) => `${text.replace('\n', '\0\n')}\x1a`,
};

const SCRIPTS = {
  Chinese: [
    ['请您稍等片刻，我们马上处理。', '等一下哈，马上弄'],
    ['非常感谢您的帮助。', '谢啦'],
    ['今日天气甚佳，宜出行。', '今天天气真好,出去玩吧'],
    ['敬请光临。', '来玩啊'],
  ],
  Korean: [
    ['식사하셨습니까?', '밥 먹었어?'],
    ['정말 감사합니다.', '고마워'],
    ['내일 뵙겠습니다.', '내일 봐'],
    ['안녕하십니까', '안녕'],
  ],
  Arabic: [
    ['كيف حالك اليوم؟', 'ازيك النهارده'],
    ['أريد أن أذهب، الآن.', 'عايز أمشي دلوقتي'],
    ['شكرا جزيلا لك', 'متشكر أوي'],
  ],
  emoji: [
    ['I am delighted.', '😀🎉'],
    ['The family is here.', '👨‍👩‍👧 🏠'],
    ['Good night.', '😴'],
    ['Thank you.', '🙏🏽'],
  ],
  'words that mean something to programs': [
    ['The constructor is late.', 'constructor'],
    ['__proto__', 'toString __proto__'],
    ['<s> It is <unk> today. </s>', '<unk>'],
    ['NaN', 'null'],
    ['=SUM(A1) is a formula.', 'hasOwnProperty'],
  ],
  'breaks that are no line ends': [
    ['One\u2028two three.', 'one\x0ctwo'],
    ['Four\x85five.', 'four five'],
    ['Six seven.', 'six\x0bseven'],
  ],
};

describe.each(Object.entries(TEXT_FORMATS))('%s', (_, write) => {
  test.each(Object.entries(SAVINGS))('with %s', async (__, save) => {
    const pairs = pairsOf(6);
    const files = Object.entries(write(pairs)).map(([path, text]) => [path, save(text)]);
    expect(contentsOf(await corpusIn(Object.fromEntries(files)))).toEqual(paired(pairs));
  });
});

describe.each(Object.entries(FORMATS))('%s', (format, write) => {
  const isXml = ['TMX', 'xlsx'].includes(format);
  const scripts = Object.entries(SCRIPTS).filter(([name]) => !(isXml && name.startsWith('breaks')));
  test.each(scripts)('holds %s', async (_, pairs) => {
    expect(contentsOf(await corpusIn(await write(pairs)))).toEqual(paired(pairs));
  });

  test('takes constructor and __proto__ as styles', async () => {
    const [pairs, names] = [pairsOf(8), ['constructor', '__proto__']];
    expect(contentsOf(await corpusIn(await write(pairs, names)))).toEqual(paired(pairs, names));
  });

  test.each([0, 3, 7])('a blank in row %i shifts nothing, and is counted', async (blank) => {
    for (const side of [0, 1]) {
      const pairs = pairsOf(8).map((pair, row) => (row === blank ? pair.with(side, '') : pair));
      const { corpus, leftOut } = await read(await write(pairs));
      expect(contentsOf(corpus)).toEqual(paired(pairs));
      expect(leftOut).toMatchObject([{ reason: /blank/, count: 1 }]);
    }
  });
});

const TABLES = {
  semicolons: (rows) => csv(rows, { delimiter: ';' }),
  'sep=;': (rows) => `sep=;\n${csv(rows, { delimiter: ';' })}`,
  'every cell quoted': (rows) => csv(rows, { quotes: true }),
  'a space after each comma': (rows) => csv(rows, { quotes: true, delimiter: ', ' }),
  'padded cells': (rows) => tsv(rows.map((row) => row.map((cell) => ` ${cell}\u00a0`))),
  'empty columns': (rows) => csv(rows.map((row) => ['', ...row, '', ''])),
  'empty rows': (rows) => `\n${csv(rows.flatMap((row) => [row, ['', '']]))}\n`,
  'a title': (rows) => `Our corpus\n${csv(rows)}`,
  'a padded title and a gap': (rows) =>
    csv([['Our corpus', ''], ['Second draft', ''], ['', ''], ...rows]),
  'a title with a comma': (rows) =>
    `Letters that we collected in class last spring, with rewrites.\n${csv(rows)}`,
  'details of the export': (rows) =>
    csv([['Exported by', 'Ann'], ['Date', '2024-05-01'], [''], ...rows]),
  comments: (rows) => `# Our corpus\n# one, two, three\n${tsv(rows)}`,
  'a footer': (rows) => `${csv(rows)}\nSource: our class\nTotal,${rows.length}\n`,
  'its header again': (rows) => csv([...rows.slice(0, 3), rows[0], ...rows.slice(3)]),
  "Python's line ends on Windows": (rows) => csv(rows).replaceAll('\n', '\r\r\n'),
  'a fence from a chat': (rows) => `\`\`\`csv\n${csv(rows)}\`\`\`\n`,
};

describe.each([4, 60])('a table of %i rows', (size) => {
  const pairs = pairsOf(size);
  test.each(Object.entries(TABLES))('with %s', async (_, write) => {
    for (const path of ['a.csv', 'a.txt']) {
      expect(contentsOf(await corpusIn({ [path]: write([HEAD, ...pairs]) }))).toEqual(
        paired(pairs),
      );
      const rows = labelled(pairs);
      const corpus = await corpusIn({ [path]: write([['text', 'label'], ...rows]) });
      expect(contentsOf(corpus)).toEqual(unpaired(rows));
    }
  });
});

const SIDES = ['source', 'target'];

test('a title is found above a table that has no header', async () => {
  const pairs = pairsOf(6);
  const { corpus, leftOut } = await read({ 'a.tsv': `Our corpus\n${tsv(pairs)}` });
  expect(contentsOf(corpus)).toEqual(paired(pairs, SIDES));
  expect(leftOut).toEqual([
    { reason: 'rows above the table', count: 1, places: ['a.tsv, line 1'] },
  ]);
});

test('a short first row is not taken for a header, and a doubtful header is announced', async () => {
  const pairs = [['Thank you', 'thanks'], ...pairsOf(30)];
  expect(contentsOf(await corpusIn({ 'a.tsv': tsv(pairs) }))).toEqual(paired(pairs, SIDES));
  expect(said(await read({ 'a.tsv': tsv(pairs.with(0, ['Cheers', 'ta'])) }))).toContain(
    '"Cheers" and "ta"',
  );
});

test('numbered, terse or repeated sentences are sentences', async () => {
  const numbered = [0, 1, 2, 3].map((row) => [`source ${row}`, `target ${row}`]);
  const terse = [
    ['Do go on.', 'more'],
    ['That is amusing.', 'lol'],
    ['I have no idea.', 'dunno'],
  ];
  for (const pairs of [numbered, terse])
    expect(contentsOf(await corpusIn({ 'a.tsv': tsv(pairs) }))).toEqual(paired(pairs, SIDES));
  const repeated = pairsOf(80).map((_, row) => terse[row % 2]);
  expect(contentsOf(await corpusIn(aligned(repeated)))).toEqual(paired(repeated));
});

test('lines that look like a header, a table or JSON are lines', async () => {
  for (const first of [
    ['Note', 'name'],
    ['No, no', 'no, no'],
    ['[Enter Hamlet]', '{sighs}'],
  ]) {
    const pairs = [first, ...pairsOf(9)];
    expect(contentsOf(await corpusIn(aligned(pairs)))).toEqual(paired(pairs));
  }
});

test('semicolons part the cells even if every row has a comma too', async () => {
  const pairs = [
    ['Well, I must go.', 'gotta go'],
    ['Sir, it is late.', "it's late"],
    ['No, thank you.', 'nah thanks'],
  ];
  expect(contentsOf(await corpusIn({ 'a.csv': tsv(pairs, ';') }))).toEqual(paired(pairs, SIDES));
});

test('labels that differ in case or spaces are one', async () => {
  const spellings = [
    'formal',
    'Informal',
    ' FORMAL ',
    'informal\u00a0',
    'Formal\u200b',
    'informal',
  ];
  const rows = pairsOf(6).map(([text], row) => [text, spellings[row]]);
  expect((await corpusIn({ 'a.csv': csv([['text', 'label'], ...rows]) })).styles).toEqual(HEAD);
});

test('a missing label is counted, and a stray one is pointed out', async () => {
  const rows = labelled(pairsOf(40)).with(3, ['Hello there.', '']).with(9, ['Hi you.', 'formall']);
  const reading = await read({ 'a.csv': csv([['text', 'label'], ...rows]) });
  expect(reading.leftOut).toMatchObject([{ count: 1, places: ['a.csv, line 5'] }]);
  expect(said(reading)).toContain('Hardly any sentences are labelled "formall"');
});

test('a quoted line end is part of its cell in CSV', async () => {
  const pairs = pairsOf(6).with(2, ['Dear Sir,\nI write "at last".', 'hey\n\nme again']);
  const text = csv([HEAD, ...pairs]).replaceAll('\n', '\r\n');
  expect(contentsOf(await corpusIn({ 'a.csv': text }))).toEqual(paired(pairs));
});

test('quotation marks are text in TSV', async () => {
  const pairs = [
    ['"We will appeal, he said.', 'they will appeal'],
    ['It is over."', '"over"'],
    ['"No," she said.', 'she said "no"'],
  ];
  for (const rows of [pairs, pairs.slice(0, 2)]) {
    expect(contentsOf(await corpusIn({ 'a.tsv': tsv([HEAD, ...rows]) }))).toEqual(paired(rows));
  }
});

test('stray quotation marks in CSV never merge rows in silence', async () => {
  const open = 'formal,informal\nGood day.,hi\n"Well, I never,wow\nGo now.,scram\n';
  expect(await problemIn({ 'a.csv': open })).toMatch(/a.csv, line 3: a quotation mark/);
  const closed = 'formal,informal\n"Good day.,hi\nIt is late.,late\nGo now.",scram\nYes.,yep\n';
  expect(said(await read({ 'a.csv': closed }))).toMatch(/line 2: a quoted cell runs on/);
});

test('a row with a separator too many is left out, and its line named', async () => {
  const reading = await read({
    'a.tsv': tsv([HEAD, ...pairsOf(20).with(4, ['One', 'two', 'three'])]),
  });
  expect(reading.corpus.sentences).toHaveLength(38);
  expect(said(reading)).toContain('a.tsv, line 6 has 3 cells');
});

test.each(['Olé.', 'Grüße', '£5 – no', 'São João', 'smørrebrød på'])(
  'a small Western file with %s is read as Windows-1252, and says so',
  async (text) => {
    const pairs = [...pairsOf(3), [text, 'yay']];
    const saved = tsv([HEAD, ...pairs])
      .replaceAll('’', '\x92')
      .replaceAll('–', '\x96');
    const reading = await read({ 'a.tsv': Buffer.from(saved, 'latin1') });
    expect(contentsOf(reading.corpus)).toEqual(paired(pairs));
    expect(said(reading)).toMatch(/read as windows-1252: line \d/);
  },
);

test('plain ASCII is called UTF-8, and a late accent is not missed', async () => {
  const plain = tsv(pairsOf(2000))
    .replace(/\P{ASCII}/gu, 'e')
    .repeat(2);
  for (const [last, encoding, name] of [
    ['Cafe.', 'utf8', 'utf-8'],
    ['Café.', 'utf8', 'utf-8'],
    ['Café.', 'latin1', 'windows-1252'],
  ]) {
    const { corpus, files } = await read({
      'a.tsv': Buffer.from(`${plain}${last}\tcaff\n`, encoding),
    });
    expect([corpus.sentences.at(-2).text, files[0].encoding]).toEqual([last, name]);
  }
});

test('an encoding for another script must be chosen, and a warning shows why', async () => {
  const pairs = [
    ['Будьте добры, передайте мне соль.', 'дай соль'],
    ['Благодарю вас за помощь.', 'спасибо за помощь'],
    ['Я вынужден вас покинуть.', 'ну всё я пошёл'],
  ];
  const letters = new TextDecoder('windows-1251').decode(
    Uint8Array.from({ length: 256 }, (_, i) => i),
  );
  const files = { 'a.tsv': Uint8Array.from(tsv([HEAD, ...pairs]), (c) => letters.indexOf(c)) };
  expect(said(await read(files))).toMatch(/line 2 has "Áóäüòå.*choose its encoding/);
  const rules = [{ files: '*', encoding: 'windows-1251' }];
  expect(contentsOf(await corpusIn(files, { rules }))).toEqual(paired(pairs));
});

test("a zip's names are read as UTF-8 even if it does not say so", async () => {
  const bytes = Buffer.from(zip(aligned(pairsOf(5), ['élevé', 'relâché'])));
  for (let at = 0; (at = bytes.indexOf('PK\x01\x02', at + 1)) >= 0;) bytes[at + 9] = 0;
  expect((await corpusIn({ 'a.zip': bytes })).styles).toEqual(['élevé', 'relâché']);
});
