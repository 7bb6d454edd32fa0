/** A pairing, a style or a header is believed only if the text bears it out. */
import { describe, expect, test } from 'vitest';
import { parallelGroups } from '../../src/corpus/corpus.ts';
import { Importer } from '../../src/studio/importer/service.ts';
import { Random } from '../../src/support/random.ts';
import {
  aligned,
  column,
  contentsOf,
  corpusIn,
  csv,
  jsonLines,
  labelled,
  lines,
  numbered,
  paired,
  pairsOf,
  problemIn,
  read,
  said,
  tsv,
  unpaired,
} from './samples.ts';

const HEAD = ['formal', 'informal'];
const shuffled = (rows) => new Random(7).sample(rows, rows.length);
const contentsIn = async (files, corrections) => contentsOf(await corpusIn(files, corrections));

describe.each([12, 90])('among %i rows', (size) => {
  const pairs = pairsOf(size);
  const rows = labelled(pairs);
  const verse = (row) => [
    row < size / 2 ? 'Ruth' : 'Job',
    1 + (Math.floor(row / 3) % (size / 6)),
    1 + (row % 3),
  ];

  test.each(
    Object.entries({
      'an id': [(all) => csv([['id', 'text'], ...all]), (row) => [row + 1]],
      'an id, without a header': [tsv, (row) => [`s-${row}`]],
      'an id in JSON': [
        (all) => jsonLines(all.map(([uid, text]) => ({ text, uid }))),
        (row) => [`x${row}`],
      ],
      'three columns in German': [
        (all) => csv([['Buch', 'Kapitel', 'Vers', 'Text'], ...all], { delimiter: ';' }),
        verse,
      ],
      'three columns without a header': [tsv, verse],
      'the keys of an object': [
        (all) => JSON.stringify(Object.fromEntries(all)),
        (row) => [`k${row}`],
      ],
      'a citation': [(all) => csv([['where', 'text'], ...all]), (row) => [`Acts 2:${row}`]],
      'a number in the line': [(all) => tsv(all, ' '), (row) => [`(${row + 1})`]],
    }),
  )('tables are paired by %s', async (_, [write, keyAt]) => {
    const [first, second] = [0, 1].map((side) =>
      pairs.map((pair, row) => [...keyAt(row), pair[side]]),
    );
    const styles = ['ann', 'bob'];
    expect(await contentsIn({ ann: write(first), bob: write(shuffled(second)) })).toEqual(
      paired(pairs, styles),
    );
    expect(
      await contentsIn({ ann: write(first.toSpliced(2, 1)), bob: write(second.toSpliced(7, 1)) }),
    ).toEqual(paired(pairs.with(2, ['', pairs[2][1]]).with(7, [pairs[7][0], '']), styles));
    expect(await contentsIn({ ann: write(first), bob: write(second.slice(0, -1)) })).toEqual(
      paired(pairs.with(-1, [pairs.at(-1)[0], '']), styles),
    );
  });

  test('three tables share a key that the first has gaps in', async () => {
    const triples = pairs.map((pair) => [...pair, `Alas, ${pair[1]}`]);
    const [a, b, c] = [0, 1, 2].map((side) => numbered(triples.map((row) => [row[side]])));
    const files = { a: tsv(a.slice(1)), b: tsv(shuffled(b)), c: tsv(c.toReversed()) };
    expect(await contentsIn(files)).toEqual(
      paired(triples.with(0, triples[0].with(0, '')), ['a', 'b', 'c']),
    );
  });

  test('a key may have two names, beside a column that has one', async () => {
    const [first, second] = [0, 1].map((side) =>
      pairs.map((pair, row) => [row, pair[side], 2000 + side]),
    );
    const files = {
      'formal.csv': csv([['id', 'text', 'year'], ...first]),
      'informal.csv': csv([['of', 'text', 'year'], ...shuffled(second)]),
    };
    expect(await contentsIn(files)).toEqual(paired(pairs));
  });

  test.each(['ref_a ref_b', 'refA refB'])('%s are references of one style', async (names) => {
    const triples = pairs.map(([formal, informal]) => [informal, formal, `${formal} Regards.`]);
    expect(await contentsIn(aligned(triples, ['source', ...names.split(' ')]))).toEqual(
      paired(triples, ['source', 'reference', 'reference']),
    );
  });

  test.each([
    ['Orig. sent.', 'Simpl. sent.'],
    ['Write a polite sentence.', 'Now say the same to a friend.'],
  ])('%s is a header over pairs', async (...names) => {
    expect(await contentsIn({ 'a.csv': csv([names, ...pairs]) })).toEqual(paired(pairs, names));
  });

  test('ids that were counted afresh after a lost row are no key', async () => {
    const write = (all, side) =>
      csv([['id', 'text'], ...numbered(all.map((pair) => [pair[side]]))]);
    const files = {
      'formal.csv': write(pairs, 0),
      'informal.csv': write(pairs.toSpliced(6, 1), 1),
    };
    expect(await problemIn(files)).toContain('slip at line 8');
  });

  test('labels find their sentences by a key', async () => {
    const [texts, labels] = [0, 1].map((side) => numbered(rows.map((row) => [row[side]])));
    const files = {
      'x.csv': csv([['id', 'text'], ...texts]),
      'y.csv': csv([['id', 'label'], ...shuffled(labels)]),
    };
    expect(await contentsIn(files)).toEqual(unpaired(rows));
  });

  test.each([2, 3, 4])('the %i turns of a dialogue are no group', async (turns) => {
    const table = rows.map((row, at) => [Math.floor(at / turns), ...row]);
    for (const name of turns > 2 ? ['conversation_id', 'group'] : ['conversation_id'])
      expect(await contentsIn({ 'a.csv': csv([[name, 'text', 'label'], ...table]) })).toEqual(
        unpaired(rows),
      );
  });

  test('stray blank lines are passed over', async () => {
    const [formal, informal] = [0, 1].map((side) => column(pairs, side));
    for (const sides of [
      [formal, informal.toSpliced(4, 0, '', ' ')],
      [['', ...formal], informal],
      [formal.toSpliced(1, 0, ''), informal.toSpliced(-2, 0, '')],
      [formal, informal.flatMap((line) => [line, ''])],
    ]) {
      expect(await contentsIn({ formal: lines(sides[0]), informal: lines(sides[1]) })).toEqual(
        paired(pairs),
      );
    }
  });

  test.each([
    [
      ['source.txt', 'output.txt', 'reference.txt'],
      ['source', 'output', 'reference'],
    ],
    [
      ['test.src', 'test.corrected', 'test.ref0'],
      ['src', 'corrected', 'reference'],
    ],
    [
      ['informal.txt', 'tidied.txt', 'formal.ref0'],
      ['informal', 'tidied', 'formal'],
    ],
  ])('references beside a second source keep their own style: %s', async (names, styles) => {
    const triples = pairs.map(([formal, informal]) => [
      informal,
      `${informal.toUpperCase()}.`,
      formal,
    ]);
    expect(await contentsIn(aligned(triples, names))).toEqual(paired(triples, styles));
    expect(await contentsIn({ 'a.csv': csv([styles, ...triples]) })).toEqual(
      paired(triples, styles),
    );
  });

  test('ids beside files of unpaired styles are no labels', async () => {
    const [pos, neg] = HEAD.map((style) =>
      column(
        rows.filter((row) => row[1] === style),
        0,
      ),
    );
    const files = {
      'pos.txt': lines(pos),
      'neg.txt': lines(neg),
      'pos.num': lines(pos.map((_, row) => 7 * row)),
    };
    expect((await corpusIn(files)).styles).toEqual(['neg', 'pos']);
  });

  test('a reference without a style is more of the version that it resembles', async () => {
    const triples = pairs.map(([formal, informal]) => [informal, formal, `${formal} Regards.`]);
    expect(await contentsIn(aligned(triples, ['matey', 'posh', 'ref1']))).toEqual(
      paired(triples, ['matey', 'posh', 'posh']),
    );
  });

  test.each(
    Object.entries({
      url: (row) => `https://example.org/page/${row}`,
      clip: (row) =>
        `clips/${pairs[row][0].split(' ').slice(0, 3).join(' ').replace(/[.,]/g, '')}/take${row}.wav`,
      docid: (row) => 100 + (row >> 1),
      page: (row) => `The_${'abcdefghij'[row % 10]}_page_${'klmnopqrs'[Math.floor(row / 10)]}`,
      when: (row) => `2024-03-${10 + (row % 19)}`,
      pos: (row) => pairs[row][0].replace(/\S+/g, '$&/NN'),
    }),
  )('a file of %s beside a pair of files is no style', async (name, lineAt) => {
    const table = pairs.map((pair, row) => [...pair, lineAt(row)]);
    const reading = await read(aligned(table, ['all.formal', 'all.informal', `all.${name}`]));
    expect(contentsOf(reading.corpus)).toEqual(paired(pairs));
    expect(said(reading)).toContain(`all.${name} was not read`);
  });

  test.each(
    Object.entries({
      'grammar tags': (text) => text.replace(/\S+/g, '$&_NN'),
      'a control code': (text) => `<polite> ${text}`,
      'marked words': (text) => text.replace(/\w{4,}/, '[[$&]]'),
      'a parse tree': (text) => `(S ${text.replace(/\S+/g, '(NN $&)')})`,
      'bold words': (text) => text.replace(/\w{4,}/, '**$&**'),
      'a topic': (text) => `topic: news. ${text}`,
    }),
  )('a column with %s added is no style', async (_, tag) => {
    const table = pairs.map((pair) => [tag(pair[0]), ...pair]);
    expect(await contentsIn({ 'a.csv': csv([['formal_marked', ...HEAD], ...table]) })).toEqual(
      paired(pairs),
    );
    const marked = rows.map((row) => [...row, tag(row[0])]);
    expect(await contentsIn({ 'a.tsv': tsv([['said', 'mood', 'marked'], ...marked]) })).toEqual(
      unpaired(rows),
    );
  });

  test.each([
    [['S. No.', 'What was said', 'Manner'], (row, at) => [at + 1, ...row]],
    [['Lfd. Nr.', 'Äußerung', 'Ton'], (row, at) => [at + 1, ...row]],
    [
      ['Marca temporal', 'Escribe una frase, por favor.', '¿Qué tono has usado?'],
      (row) => ['3/1/2024 10:10:05', ...row],
    ],
    [['Type anything that you said today.', 'Which tone was it in?'], (row) => row],
  ])('%s is a header over labels', async (header, cellsOf) => {
    expect(await contentsIn({ 'a.csv': csv([header, ...rows.map(cellsOf)]) })).toEqual(
      unpaired(rows),
    );
  });

  test("a form's questions name the styles, and a first pair of questions is pointed out", async () => {
    const asked = ['How would you put it in a letter?', 'How would you put it in a quick note?'];
    expect(await contentsIn({ 'a.csv': csv([asked, ...pairs]) })).toEqual(paired(pairs, asked));
    const first = [
      ['The sentence was harsh, I would say.', 'that sentence was harsh, man'],
      ...pairs,
    ];
    expect(await contentsIn({ 'a.csv': csv(first) })).toEqual(paired(first, ['source', 'target']));
    const all = [['Might I have the salt?', 'can i have the salt?'], ...pairs];
    const reading = await read({ 'a.csv': csv(all) });
    expect(contentsOf(reading.corpus)).toEqual(paired(all, ['source', 'target']));
    expect(said(reading)).toContain('was taken for data');
  });

  test.each(
    Object.entries({
      'a label': (author, texts) => ({ id: 1, author, paragraph: texts }),
      'a title too': (genre, texts) => ({
        title: 'What went on in our street',
        genre,
        body: texts,
      }),
      'a label each': (label, texts) => ({ sents: texts, labels: texts.map(() => label) }),
      'its whole text': (author, texts) => ({
        author,
        text: texts.join(' '),
        doc: { sentences: texts },
      }),
      objects: (style, texts) => ({ style, turns: texts.map((text, n) => ({ n, text })) }),
    }),
  )("a document's sentences in JSON, with %s, are no rewrites", async (_, recordOf) => {
    const documents = Array.from({ length: size / 3 }, (__, at) => [
      HEAD[at % 2],
      column(pairs.slice(3 * at, 3 * at + 3), at % 2),
    ]);
    expect(
      await contentsIn({ 'a.jsonl': `\n${jsonLines(documents.map((each) => recordOf(...each)))}` }),
    ).toEqual(unpaired(documents.flatMap(([style, texts]) => texts.map((text) => [text, style]))));
  });

  test('a list of rewrites in JSON is a group, whatever its name', async () => {
    const corpus = await corpusIn({
      'a.jsonl': jsonLines(pairs.map((sentences) => ({ sentences }))),
    });
    expect(contentsOf(corpus)).toEqual(paired(pairs, ['sentences 1', 'sentences 2']));
  });
});

test('bare JSON lists of one length may be documents', async () => {
  const rows = labelled(pairsOf(60));
  const write = (style) => {
    const texts = rows.flatMap(([text, own]) => (own === style ? text : []));
    return jsonLines([0, 5, 10, 15, 20, 25].map((at) => texts.slice(at, at + 5)));
  };
  const files = Object.fromEntries(HEAD.map((style) => [`${style}.jsonl`, write(style)]));
  expect(await contentsIn(files)).toEqual(unpaired(rows));
});

test('a lost line can cost the pairs of its own split alone', async () => {
  const pairs = pairsOf(60);
  const files = {
    ...aligned(pairs.slice(0, 40), ['train.src', 'train.tgt']),
    'dev.src': lines(column(pairs.slice(40), 0)),
    'dev.tgt': lines(column(pairs.slice(41), 1)),
  };
  const { unpair } = (await read(files)).problem.remedy.corrections;
  const { sentences } = await corpusIn(files, { rules: [{ files: unpair, unpair: true }] });
  expect(parallelGroups(sentences).map(([{ split }]) => split)).toEqual(Array(40).fill('train'));
  expect(sentences.filter(({ split }) => split === 'valid')).toHaveLength(39);
});

test.each([[HEAD], [['happy', 'sad']]])(
  'ten unrelated lines of %s are not paired',
  async (names) => {
    const rows = pairsOf(10).map(([text], row) => [
      text,
      `Wort${row} ${'und so weiter '.repeat(row % 3)}`,
    ]);
    expect(parallelGroups((await corpusIn(aligned(rows, names))).sentences)).toEqual([]);
  },
);

test("a pasted text's style is taken as it was typed", async () => {
  const files = ['happy', 'test answers', 'happy'].map((style, at) => ({
    path: `pasted ${at}`,
    file: new Blob([lines(column(pairsOf(10, at + 1), at % 2))]),
    style,
  }));
  const reading = await new Importer().read({ files, corrections: {} }, {});
  expect(reading.preview.styles).toEqual(['happy', 'test answers']);
  expect(reading.files.map(({ split }) => split)).toEqual([undefined, undefined, undefined]);
});

test('books that are named by their numbers are not styles', async () => {
  const book = (seed) =>
    `*** START OF THE PROJECT GUTENBERG EBOOK ***\n\n${column(pairsOf(9, seed), 0).join(' ')}\n`;
  expect(await problemIn({ 'ives/71-0.txt': book(1), 'ives/pg72.txt': book(2) })).toContain(
    'only one style',
  );
  const { styles } = await corpusIn({
    'ives/71.txt': book(1),
    'ives/72.txt': book(2),
    'hale/90.txt': book(3),
  });
  expect(styles).toEqual(['hale', 'ives']);
});
