import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import * as evaluate from '../../src/cli/evaluate.ts';
import * as paraphrases from '../../src/cli/paraphrases.ts';
import * as sentences from '../../src/cli/sentences.ts';
import { writeRunFile } from '../../src/storage/run-file.ts';
import { chunked } from '../../src/support/arrays.ts';
import { openSaved, tinyRun } from '../support/tiny-run.ts';
import { toyCorpus } from '../support/toy-corpus.ts';

const printed = vi.hoisted(() => []);
vi.mock('../../src/support/node/terminal.ts', () => ({
  print: async (line) => void printed.push(line),
  showProgress() {},
}));

const folder = mkdtempSync(join(tmpdir(), 'unbraid-'));
const FILE = /\.(run|tsv|txt)$/;

/** In this process, which spares each call the loading of TF.js. */
async function unbraid(...args) {
  const program = new Command().exitOverride().configureOutput({ writeErr() {} });
  for (const command of [evaluate, sentences, paraphrases]) command.register(program);
  const located = args.map((arg) => (FILE.test(arg) ? join(folder, arg) : arg));
  await program.parseAsync([...located, '--backend', 'wasm', '--threads', '1'], { from: 'user' });
  return printed.splice(0).join('\n');
}

const json = async (...args) => JSON.parse(await unbraid(...args, '--json'));

beforeAll(async () => {
  const write = (name, contents) => writeFileSync(join(folder, name), contents);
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
  write('words.txt', 'king 1 0\ndog 0 1\nsees 1 1\ngold -1 0\nbread 0 -1\n');
});

afterAll(() => rmSync(folder, { recursive: true }));

describe('evaluate', () => {
  test('keeps the names of its fields, which scripts rely on', async () => {
    const names = (value) => Object.keys(value).join(' ');
    const report = await json('evaluate', 'trained.run');
    expect(names(report)).toContain(
      'method corpus step split styles sentences scores crossValidated stepZero frozen rewriting findings',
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
