import { existsSync } from 'node:fs';
import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { measureText } from '../../src/evaluation/text-scores.ts';
import { startBackend } from '../../src/compute/backend.ts';
import { loadCorpusFromPaths } from '../../src/cli/corpus-input.ts';
import { reportLines } from '../../src/cli/report-text.ts';
import { sentencesIn } from '../../src/corpus/corpus.ts';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import { trainGruJudge } from '../../src/evaluation/judges/gru-judge.ts';
import { chooseJudge } from '../../src/evaluation/judges/style-judge.ts';
import { trainLanguageModel } from '../../src/evaluation/judges/language-model.ts';
import { NO_RESOURCES, toyCorpus } from '../support/toy-corpus.ts';
import { partnerWriter, scriptedRun } from './scripted-run.ts';

const DISFL_QA = '../shared/corpora/disfl-qa/dev.json';

const corpus = toyCorpus({ styles: ['plain', 'grand', 'curt'] });
const heldOut = sentencesIn(corpus, 'valid');
const texts = heldOut.map(({ text }) => text);

const shelf = new Map();
const resources = {
  ...NO_RESOURCES,
  vectors: {
    read: async (key) => shelf.get(key) ?? null,
    write: async (key, bytes) => void shelf.set(key, bytes),
  },
};

const measurePerplexity = (surprises) =>
  measureText(
    'perplexity',
    surprises.map(({ nats, tokens }) => [nats, tokens]),
  );

beforeAll(() => startBackend('wasm', { threads: 1 }));

test('the judge tells three styles apart, and is trained only when its cache is of no use', async () => {
  async function summon(given) {
    let trained = false;
    const judge = await trainGruJudge(given, resources, { onProgress: () => (trained = true) });
    return { trained, verdicts: await judge(texts, {}) };
  }
  const verdicts = heldOut.map(({ style }) => style);
  const tensors = tf.memory().numTensors;
  expect(await summon(corpus)).toEqual({ trained: true, verdicts });
  expect(await summon(structuredClone(corpus))).toEqual({ trained: false, verdicts });

  for (const [key, bytes] of shelf) shelf.set(key, bytes.subarray(0, 500));
  expect(await summon(corpus)).toEqual({ trained: true, verdicts });

  const sentences = corpus.sentences.map((own) => ({ ...own, style: 2 - own.style }));
  expect((await summon({ ...corpus, sentences })).verdicts).toEqual(verdicts.map((v) => 2 - v));
  expect(tf.memory().numTensors).toBe(tensors);
});

test("perplexity comes near the toy grammar's own, and is far higher for nonsense", async () => {
  const model = await trainLanguageModel(corpus, resources, {});
  const surprises = await model(texts, {});
  // A sentence is one of 3 styles, 6 subjects, 7 verbs and 8 objects, all equally likely.
  const tokens = surprises.reduce((sum, own) => sum + own.tokens, 0) / texts.length;
  const least = (3 * 6 * 7 * 8) ** (1 / tokens);
  const { value } = measurePerplexity(surprises);
  expect(value).toBeGreaterThan(0.98 * least);
  expect(value).toBeLessThan(1.2 * least);

  const backwards = texts.map((text) => text.split(' ').toReversed().join(' '));
  for (const nonsense of [backwards, ['zxq vvk jjw'], ['']]) {
    expect(measurePerplexity(await model(nonsense, {})).value).toBeGreaterThan(10 * least);
  }
});

test('true rewrites are all judged as their target, and copies never', async () => {
  const run = { ...scriptedRun(corpus, { write: partnerWriter(corpus) }), resources };
  const { rewriting } = await evaluate(run, { stepZero: false, judge: true, fluency: true });
  const { model, copying, human } = rewriting.overall;
  expect([model, copying, human].map((own) => own.transferStrength.value)).toEqual([1, 0, 1]);
  expect(rewriting.judgeAccuracy).toMatchObject({ value: 1, chance: 1 / 3, n: 72 });
  expect(model.perplexity).toEqual(human.perplexity);
  expect(rewriting.rebuild.perplexity).toEqual(copying.perplexity);
});

/** Held out, each group has one real sentence, and `write` gives its references in the other styles. */
function withReferences(realStyle, write) {
  const isReal = ({ split, group, style }) => split === 'train' || style === realStyle(group);
  const real = new Map(corpus.sentences.filter(isReal).map((own) => [own.group, own.text]));
  const sentences = corpus.sentences.map((own) =>
    isReal(own) ? own : { ...own, text: write(own.text, real.get(own.group)), reference: true },
  );
  return { ...scriptedRun({ ...corpus, sentences }), resources };
}

test('references that miss their style count against the humans, and not against the judge', async () => {
  const run = withReferences(
    (group) => group % 3,
    (_, source) => source,
  );
  const { rewriting } = await evaluate(run, { stepZero: false, judge: true });
  expect(rewriting.judgeAccuracy).toMatchObject({ value: 1, n: 24 });
  expect(rewriting.judge.candidates.gru).toMatchObject({ value: 1, n: 24 });
  expect(rewriting.overall.human.transferStrength.value).toBe(0);
});

test('references stand in for a style that has no other held-out sentence', async () => {
  const run = withReferences(
    () => 0,
    (text) => text,
  );
  const { rewriting } = await evaluate(run, { stepZero: false, judge: true });
  expect(rewriting.judgeAccuracy).toMatchObject({ value: 1, chance: 1 / 3, n: 72 });
  expect(rewriting.judge.beatsChance).toBe(true);
});

test('on 800 pairs of Disfl-QA the n-grams are chosen', async ({ skip }) => {
  skip(!existsSync(DISFL_QA), `${DISFL_QA} is absent`);
  const { choice } = await chooseJudge(await loadCorpusFromPaths([DISFL_QA]), resources, {});
  expect(choice).toMatchObject({ name: 'n-grams', beatsChance: true });
  expect(choice.candidates['n-grams'].value).toBeGreaterThan(0.9);
});

test('transfer strength is withheld where the styles cannot be told apart', async () => {
  const plain = new Map(
    corpus.sentences.filter(({ style }) => style === 0).map((own) => [own.group, own.text]),
  );
  const sentences = corpus.sentences.map((own) => ({ ...own, text: plain.get(own.group) }));
  const run = { ...scriptedRun({ ...corpus, sentences }), resources };
  const report = await evaluate(run, { stepZero: false, judge: true });
  expect(report.rewriting.judge.beatsChance).toBe(false);
  expect(report.rewriting.overall.model.transferStrength).toBeNull();
  expect(reportLines(report).join(' ')).toContain('transfer strength is withheld');
});
