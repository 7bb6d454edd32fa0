import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import * as evaluate from '../../src/cli/evaluate.ts';
import * as compare from '../../src/cli/compare.ts';
import * as paraphrases from '../../src/cli/paraphrases.ts';
import * as sentences from '../../src/cli/sentences.ts';
import * as train from '../../src/cli/train.ts';
import { sentencesIn } from '../../src/corpus/corpus.ts';
import { readOutputs } from '../../src/evaluation/outputs.ts';
import { writeRunFile } from '../../src/storage/run-file.ts';
import { chunked } from '../../src/support/arrays.ts';
import { tokenise } from '../../src/text/tokenise.ts';
import { openSaved, tinyRun } from '../support/tiny-run.ts';
import { toyCorpus } from '../support/toy-corpus.ts';

const [printed, told] = vi.hoisted(() => [[], []]);
vi.mock('../../src/support/node/terminal.ts', () => ({
  print: async (line) => void printed.push(line),
  tell: (line) => void told.push(line),
  showProgress() {},
  showStatus() {},
}));

const folder = mkdtempSync(join(tmpdir(), 'unbraid-'));
const FILE = /\.(run|tsv|txt|json)$/;

/** In this process, which spares each call the loading of TF.js. */
async function unbraid(...args) {
  const program = new Command().exitOverride().configureOutput({ writeErr() {} });
  for (const command of [train, evaluate, compare, sentences, paraphrases])
    command.register(program);
  const located = args.map((arg) => (FILE.test(arg) ? resolve(folder, arg) : arg));
  const where = args[0] === 'compare' ? [] : ['--backend', 'wasm', '--threads', '1'];
  await program.parseAsync([...located, ...where], { from: 'user' });
  return printed.splice(0).join('\n');
}

const json = async (...args) => JSON.parse(await unbraid(...args, '--json'));

const write = (name, contents) => writeFileSync(join(folder, name), contents);

beforeAll(async () => {
  const untrained = await tinyRun({ steps: 250, learningRate: 0.01 });
  const run = await openSaved(untrained);
  while (!run.finished) run.takeStep();
  const trained = { ...untrained, checkpoint: await run.checkpoint() };
  write('untrained.run', writeRunFile(untrained));
  write('trained.run', writeRunFile(trained));
  write('private.run', writeRunFile(trained, { withCorpus: false }));
  write('baseline.run', writeRunFile(await tinyRun({ preset: 'seq2seq' })));

  const pairs = chunked(toyCorpus().sentences, 2);
  const rows = pairs.map(([first], i) => {
    const same = i % 3 > 0;
    return [+same, i, 500 + i, first.text, pairs.at(same ? i : i - 1)[1].text].join('\t');
  });
  const table = (some) => ['Quality\t#1 ID\t#2 ID\t#1 String\t#2 String', ...some].join('\n');
  write('train.tsv', table(rows.slice(0, 180)));
  write('test.tsv', table(rows.slice(180)));
  write('few.tsv', table(rows.slice(0, 9)));
  write('latin.txt', Buffer.from('caf\xe9', 'latin1'));
  write('words.txt', 'king 1 0\ndog 0 1\nsees 1 1\ngold -1 0\nbread 0 -1\n');
});

afterAll(() => rmSync(folder, { recursive: true }));

describe('evaluate', () => {
  test('keeps the names of its fields, which scripts rely on', async () => {
    const names = (value) => Object.keys(value).join(' ');
    const report = await json('evaluate', 'trained.run');
    expect(names(report)).toMatch(
      /method corpus step split styles sentences scores crossValidated stepZero frozen rewriting .*findings/,
    );
    expect(names(report.scores)).toBe('style content erasedContent adversary');
    expect(names(report.scores.style)).toContain(
      'vMeasure linearProbe mlpProbe mrr topTenth spread',
    );
    expect(names(report.scores.style.mrr)).toBe('value low high n chance');
    expect(names(report.rewriting)).toContain(
      'kind target beam rebuild overall directions judgeAccuracy wordVectors examples',
    );
    expect(names(report.rewriting.directions[0])).toContain('from to model copying human');
    expect(Object.keys(report.rewriting.overall.model)).toEqual(
      expect.arrayContaining(
        'bleu wordOverlap unchanged transferStrength contentPreservation perplexity'.split(' '),
      ),
    );
  });

  test('its step 0 is the same run before training', async () => {
    const before = await json('evaluate', 'untrained.run', '--no-rewrites', '--no-step-zero');
    const after = await json('evaluate', 'trained.run', '--beam', '3');
    expect(after.stepZero).toEqual(before.scores);
    expect(after.scores.style.vMeasure.value).toBe(1);
    expect(after.rewriting.beam).toBe(3);
    expect(after.rewriting.overall.model.bleu.value).toBeGreaterThan(90);
  });

  test('prints each score with its interval, chance, step 0 and n', async () => {
    expect(await unbraid('evaluate', 'trained.run')).toMatch(
      /linear probe +1\.000 \[0\.926, 1\.000\] +0\.500 +\d\.\d{3} +48\n/,
    );
  });

  test('a baseline has no style space, and so no sample of one', async () => {
    const report = await json('evaluate', 'baseline.run', '--target', 'sample');
    expect(report).toMatchObject({
      scores: { style: null, adversary: null },
      rewriting: { target: 'style' },
    });
  });
});

describe('another system', () => {
  const of = (wanted) =>
    sentencesIn(toyCorpus(), 'valid')
      .filter(({ style }) => style === wanted)
      .map(({ text }) => text);
  const flags = ['evaluate', 'trained.run', '--from', 'plain', '--outputs'];

  test('is scored line for line, and compared by its report', async () => {
    write('human.txt', `${of(1).join('\r\n')}\r\n`);
    write('copies.txt', of(0).with(3, '').join('\n'));
    const [human, copies] = [await json(...flags, 'human.txt'), await json(...flags, 'copies.txt')];
    expect(human.rewriting).toMatchObject({
      kind: 'given',
      rebuild: null,
      overall: { model: { exactMatch: { value: 1 } } },
    });
    expect(copies.rewriting.rewrites.map(({ scores }) => scores.unchanged)).toEqual(
      Array(24).fill(1).with(3, 0),
    );
    write('human.json', JSON.stringify(human));
    write('copies.json', JSON.stringify(copies));
    expect(await unbraid('compare', 'human.json', 'copies.json')).toMatch(
      /BLEU +100\.00 .* better/,
    );
  });

  test.each([
    ['a byte order mark', (lines) => `\uFEFF${lines.join('\n')}\n`],
    ['carriage returns alone', (lines) => lines.join('\r')],
    ["Python's doubled returns", (lines) => lines.map((line) => `${line}\r\r\n`).join('')],
    ["PowerShell's UTF-16", (lines) => Buffer.from(`\uFEFF${lines.join('\r\n')}\r\n`, 'utf16le')],
  ])('may save its file with %s', (_, save) => {
    const lines = ['Café, sir.', '', '=1+1'];
    expect(readOutputs(Buffer.from(save(lines)), 'theirs.txt')).toEqual(lines);
  });

  test('is told when blank lines spoil its count', async () => {
    write('spaced.txt', of(1).join('\n\n'));
    await expect(unbraid(...flags, 'spaced.txt')).rejects.toThrow('47 lines (23 blank), but');
  });

  test('has its text exported as text', async () => {
    write('odd.txt', of(1).with(0, '=1+1, "x"').join('\n'));
    const lines = (await unbraid(...flags, 'odd.txt', '--csv')).split('\n');
    expect(lines).toHaveLength(25);
    expect(lines[1]).toContain(`"${of(0)[0]}","'=1+1, ""x""","${of(1)[0]}"`);
  });
});

describe('the next step', () => {
  const briefly = ['--no-step-zero', '--no-extra-probes', '--no-rebuild'];
  const fork = (name, ...flags) =>
    unbraid(
      'train',
      '--fork',
      'untrained.run',
      '--set',
      'steps=60',
      '--frames',
      '0',
      '--out',
      name,
      ...flags,
    );

  test.each([
    [0, 'learned-nothing'],
    [3, 'loss-rose'],
  ])('of a run at rate %d is a command that cures it', async (rate, kind) => {
    await fork(`${kind}.run`, '--set', `learningRate=${rate}`);
    const { findings } = await json('evaluate', `${kind}.run`, ...briefly);
    expect(findings.map((own) => own.kind).filter((own) => own !== 'worse-than-copying')).toEqual([
      kind,
    ]);

    const [, command] = /^Next: .*\n +unbraid (.*)/m.exec(
      await unbraid('evaluate', `${kind}.run`, ...briefly),
    );
    await unbraid(...command.split(' '), '--frames', '0');
    const cured = await json('evaluate', `${kind}-next.run`, ...briefly);
    expect(cured.step).toBe(60);
    expect(cured.verdict.title).toMatch(/^The rewrites/);
  });

  test('that is another evaluation keeps the flags of this one', async () => {
    const asked = [...briefly, '--from', 'plain', '--split', 'valid'];
    expect(await unbraid('evaluate', 'trained.run', ...asked)).toMatch(
      /trained\.run --split test --no-step-zero --no-extra-probes --from plain --no-rebuild /,
    );
  });

  test("may be another preset on the run's corpus", async () => {
    await fork('other.run', '--preset', 'seq2seq', '--steps', '0');
    expect(await json('evaluate', 'other.run', ...briefly, '--no-rewrites')).toMatchObject({
      method: 'seq2seq',
      corpus: 'toy',
      verdict: { next: { action: { kind: 'resume' } } },
    });
  });
});

test('train says how much it leaves out, partners included', async () => {
  const pairs = chunked(sentencesIn(toyCorpus(), 'train'), 2);
  const long = pairs.filter((pair) => pair.some(({ text }) => tokenise(text).length > 9));
  told.length = 0;
  await unbraid(
    'train',
    '--fork',
    'untrained.run',
    '--set',
    'maxLength=9',
    '--steps',
    '0',
    '--frames',
    '0',
    '--out',
    'short.run',
  );
  expect(told.join('\n')).toContain(
    `leaves out ${2 * long.length} of its ${2 * pairs.length} sentences`,
  );
});

test('swap writes each sentence in the style of the other, also without the corpus', async () => {
  const [plain, grand] = ['So a dog finds bread.', 'Verily the king sees gold, forsooth.'];
  expect(await unbraid('swap', 'private.run', plain, grand)).toBe(
    'Verily a dog finds bread, forsooth.\nSo the king sees gold.',
  );
});

test('paraphrases puts the content vector beside the bag of words and always saying yes', async () => {
  const args = [
    'paraphrases',
    'private.run',
    'train.tsv',
    'test.tsv',
    '--word-vectors',
    'words.txt',
  ];
  const { content, bagOfWords, alwaysYes } = await json(...args);
  expect(alwaysYes.test).toMatchObject({ accuracy: { value: 2 / 3, n: 60 }, f1: { value: 0.8 } });
  expect(content.test.accuracy.value).toBeGreaterThan(0.95);
  expect(bagOfWords.test.accuracy.value).toBeGreaterThan(0.7);
  expect(await unbraid(...args.slice(0, 3))).toMatch(
    /^Cross-validation .*\n.*content.*\n.*always yes.*$/,
  );
});

test.each([
  [['evaluate', 'absent.run'], 'there is no such file'],
  [['evaluate', 'private.run'], 'saved without its corpus'],
  [['evaluate', 'trained.run', '--split', 'train'], 'valid, test'],
  [['evaluate', 'trained.run', '--outputs', 'few.tsv'], 'needs --from'],
  [
    ['evaluate', 'trained.run', '--from', 'plain', '--outputs', 'few.tsv'],
    /10 lines, but .* 24 sentences/,
  ],
  [
    ['evaluate', 'trained.run', '--from', 'plain', '--outputs', 'latin.txt'],
    'latin.txt, line 1 has a broken character',
  ],
  [['compare', 'words.txt', 'words.txt'], 'not a report that can be compared'],
  [['train', '--from-start', '--out', 'new.run'], 'needs --fork'],
  [['evaluate', 'trained.run', '--from', 'curt'], 'styles are: plain and grand'],
  [['evaluate', 'trained.run', '--from', 'plain', '--to', 'plain'], 'both the style'],
  [['evaluate', 'trained.run', '--limit', '1.5'], 'whole number of 10 or more'],
  [['evaluate', 'trained.run', '--no-rewrites', '--judge'], 'cannot be used with'],
  [['evaluate', 'trained.run', '--word-vectors', 'few.tsv'], 'few.tsv, line 1'],
  [['swap', 'trained.run', 'So.', ' '], 'An empty sentence'],
  [['swap', 'baseline.run', 'So.', 'Verily.'], 'no style space'],
  [['paraphrases', 'trained.run', 'words.txt'], 'two columns of sentences'],
  [['paraphrases', 'trained.run', 'few.tsv'], 'at least 5 of each kind'],
])('%j is refused in plain words', async (args, message) => {
  await expect(unbraid(...args)).rejects.toThrow(message);
  expect(printed).toEqual([]);
});
