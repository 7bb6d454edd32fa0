/** Holds every method's PyTorch export to the run that it came from. `npm run test:pytorch` runs it. */
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, expect, test } from 'vitest';
import { loadBuiltInCorpus } from '../../src/corpus/built-in.ts';
import { openRun, train } from '../../src/index.ts';
import { METHOD_NAMES } from '../../src/methods/index.ts';
import { FIXTURES, largestGap, TINY_BERT, TINY_T5 } from '../pretrained/support.ts';
import { TINY, toyCorpus } from '../support/toy-corpus.ts';

const TEXTS = [
  'So the king sees gold.',
  'verily my sister hides the key , forsooth .',
  '',
  "Zoë didn't pay $5.50 (or “£4”) at 5:30… 👍🏽 東京に行く",
  'You shall not go, for I can’t come with Mr. O’Neill; ’tis late -- isn’t it?',
  'What does <b>bold</b> do? ΟΔΟΣ, İstanbul, naïve 선생님께서 오셨습니다',
  `${'And the old man finds a stone, and keeps it. '.repeat(5)}Amen!`,
  'And he said to them, "Why are you afraid, and do not believe my words?"',
];
const GRU = { ...TINY, steps: 60 };
const { embeddingSize, hiddenSize } = TINY;
const BASELINE = { embeddingSize, hiddenSize, steps: 60 };
const PRETRAINED = { steps: 6, batchSize: 8, learningRate: 1e-3 };
const WRITER = { baseModel: TINY_T5, steps: 60, batchSize: 16, learningRate: 1e-2, maxLength: 12 };
const unpaired = toyCorpus({ paired: false });
const CASES = [
  ['classroom', GRU],
  ['classroom', { ...GRU, subwords: 'endings', vocabularySize: 600 }, await loadBuiltInCorpus()],
  ['thorough', GRU],
  ['unpaired', GRU, unpaired],
  ['adnet', GRU],
  ['adnet-full', { ...GRU, wordVectors: '', sampledWords: 8, criticSteps: 1 }],
  ['style-embedding', BASELINE],
  ['seq2seq', BASELINE],
  ['pretrained', { ...PRETRAINED, encoder: TINY_BERT, depth: 'all' }],
  ['pretrained', { ...PRETRAINED, encoder: TINY_BERT, depth: 'head', encoderLayers: 1 }],
  ['thesis', { ...PRETRAINED, encoder: join(FIXTURES, 'tiny-xlnet'), pretrainingEpochs: 0 }],
  ['writer', WRITER],
  ['writer', { ...WRITER, wordReward: 1 }, unpaired],
  ['writer', { steps: 8, batchSize: 8, learningRate: 1e-2 }],
];

const PYTHON = process.env.UNBRAID_PYTHON ?? 'python3';
const python = spawn(PYTHON, ['test/pytorch/answer.py'], {
  stdio: ['pipe', 'pipe', 'inherit'],
  env: { ...process.env, PYTHONUTF8: '1', OMP_NUM_THREADS: '1' },
});
const answers = createInterface(python.stdout)[Symbol.asyncIterator]();
const where = { backend: 'wasm', threads: 1 };
const methods = new Set();

afterAll(() => python.stdin.end());

async function exported(run) {
  const folder = mkdtempSync(join(tmpdir(), 'unbraid-'));
  for (const [name, bytes] of Object.entries(await run.export('pytorch'))) {
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

async function expectAgreement(run) {
  const folder = await exported(run);
  python.stdin.write(`${JSON.stringify([folder, TEXTS, run.styles])}\n`);
  const theirs = JSON.parse((await answers.next()).value);
  rmSync(folder, { recursive: true });

  const ours = await run.encode(TEXTS);
  for (const space of ['style', 'content']) {
    const vectors = ours.map((own) => own[space]);
    expect(theirs[space].map(({ length }) => length)).toEqual(vectors.map(({ length }) => length));
    expect(largestGap([0, ...theirs[space].flat()], [0, ...vectors.flat()])).toBeLessThan(1e-4);
  }
  expect(theirs.rewrites === null).toBe(run.settings.method === 'split-encoder');
  for (const [style, rewrites] of (theirs.rewrites ?? []).entries()) {
    expect(rewrites).toEqual(await run.rewrite(TEXTS, { to: run.styles[style], beam: 1 }));
  }
  methods.add(run.settings.method);
  await run.dispose();
}

test.each(CASES)('%s, case %#', async (preset, settings, corpus = toyCorpus()) => {
  await expectAgreement(await train({ corpus, preset, settings, frames: 0, ...where }));
});

test.each(['public/example.unbraid', 'test/fixtures/version-1/classroom.unbraid'])(
  '%s',
  async (file) => {
    await expectAgreement(await openRun(file, where));
  },
);

test("one method's model.py refuses another's folder, with a remedy that works", async () => {
  const plan = { corpus: toyCorpus(), settings: GRU, steps: 1, frames: 0, ...where };
  const folders = [];
  for (const preset of ['adnet', 'classroom'])
    folders.push(await exported(await train({ ...plan, preset })));
  const script = `
import runpy, sys
first, second = sys.argv[1:]
sys.path.insert(0, first)
from model import load
try: load(second)
except ValueError as error: print(len(eval(str(error).split("own: ")[1][:-1])(second).rewrite(["So."], "grand")))`;
  expect(execFileSync(PYTHON, ['-c', script, ...folders], { encoding: 'utf8' }).trim()).toBe('1');
  for (const folder of folders) rmSync(folder, { recursive: true });
});

test('every method was checked', () => expect(methods).toEqual(new Set(METHOD_NAMES)));
