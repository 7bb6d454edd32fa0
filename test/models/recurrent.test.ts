import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { startBackend } from '../../src/compute/backend.ts';
import { sentencesIn } from '../../src/corpus/corpus.ts';
import { methodOf } from '../../src/methods/index.ts';
import { resolveSettings } from '../../src/methods/presets.ts';
import { tokenise } from '../../src/text/tokenise.ts';
import { rewrite } from '../../src/engine/rewrite.ts';
import { Learner } from '../../src/engine/learner.ts';
import { koreanCorpus, NO_RESOURCES, TINY, toyCorpus } from '../support/toy-corpus.ts';

beforeAll(() => startBackend('wasm', { threads: 1 }));

async function trained(corpus, preset, changes, steps = changes.steps) {
  const settings = resolveSettings(corpus, preset, { ...TINY, ...changes });
  const run = await Learner.open({
    settings,
    styles: corpus.styles,
    corpus,
    resources: NO_RESOURCES,
    checkpoint: null,
  });
  while (run.step < steps) run.takeStep();
  return run;
}

const reopen = async (run, corpus) =>
  Learner.open({
    settings: run.settings,
    styles: run.styles,
    corpus,
    resources: NO_RESOURCES,
    checkpoint: await run.checkpoint(),
  });

const validTexts = (corpus, style) =>
  sentencesIn(corpus, 'valid')
    .filter((sentence) => sentence.style === style)
    .map(({ text }) => text);

const shareEqual = (texts, wanted) =>
  texts.filter((text, i) => text === wanted[i]).length / texts.length;

describe.each([
  ['classroom', {}],
  ['thorough', { dropout: 0.1 }],
  ['unpaired', {}],
  ['adnet', { criticSteps: 2 }],
  ['adnet', { criticLoss: 'difference' }],
  ['adnet-full', { wordVectors: '', sampledWords: 4, criticSteps: 2 }],
  ['thorough', { mixedLengths: true, sampledWords: 4 }],
  ['style-embedding', {}],
  ['seq2seq', {}],
])('%s %j, on three styles', (preset, changes) => {
  const corpus = toyCorpus({ styles: ['plain', 'grand', 'curt'] });

  test('learns, resumes bit for bit and leaks no tensor', async () => {
    const before = tf.memory().numTensors;
    const run = await trained(corpus, preset, { ...changes, steps: 40, learningRate: 0.02 }, 1);
    const first = await run.readLosses();
    while (run.step < 25) run.takeStep();
    const resumed = await reopen(run, corpus);
    await rewrite(run, ['So the king sees gold.'], { kind: 'style', style: 1 }, 3);
    for (const each of [run, resumed]) while (!each.finished) each.takeStep();

    const last = await run.readLosses();
    expect(last.reconstruction).toBeLessThan(0.7 * first.reconstruction);
    expect(await resumed.checkpoint()).toEqual(await run.checkpoint());

    const phases = methodOf(run.settings).phases(run.settings);
    expect(phases.map(({ key }) => key)).toEqual(run.model.phasesOf(0));
    expect(phases.flatMap(({ losses }) => losses.map(({ key }) => key))).toEqual(Object.keys(last));

    run.dispose();
    resumed.dispose();
    expect(tf.memory().numTensors).toBe(before);
  });
});

describe('the full-size preset', () => {
  const corpus = toyCorpus();
  const changes = { wordVectors: '', styleSize: 8, steps: 5, criticSteps: 1 };
  const weightsAt = async (step) =>
    (await (await trained(corpus, 'adnet-full', changes, step)).checkpoint()).method.weights;

  test('leaves its word vectors as they started', async () => {
    const [before, after] = [await weightsAt(0), await weightsAt(5)];
    expect(after['words.embedding']).toEqual(before['words.embedding']);
    expect(after['words.bias']).not.toEqual(before['words.bias']);
  });

  test('starts with matrices that keep every length and angle', async () => {
    const weights = await weightsAt(0);
    const size = TINY.hiddenSize;
    const squares = [
      ['encoder.gru.state'],
      ['generator.gru.state'],
      ['encoder.content', 'encoder.style'],
      ['generator.join'],
    ].map((names) => names.flatMap((name) => [...weights[`${name}.weight`].data]));
    for (const values of squares) {
      const square = tf.tensor2d(values.slice(-size * size), [size, size]);
      const gaps = await tf.sub(tf.matMul(square, square, true), tf.eye(size)).data();
      expect(Math.max(...gaps.map(Math.abs))).toBeLessThan(1e-3);
    }
  });
});

describe('attentive ADNet with pairs', () => {
  const corpus = toyCorpus();
  let run;
  beforeAll(async () => {
    run = await trained(corpus, 'classroom', {
      steps: 250,
      learningRate: 0.01,
      vocabularySize: 36,
      dropout: 0,
    });
  });

  test.each([1, 4])('rewrites held-out sentences with a beam of %i', async (beam) => {
    const rewrites = await rewrite(run, validTexts(corpus, 0), { kind: 'style', style: 1 }, beam);
    expect(shareEqual(rewrites, validTexts(corpus, 1))).toBeGreaterThan(0.9);
  });

  test('takes style from another sentence, and copies a name that it never saw', async () => {
    const target = { kind: 'sentence', text: 'Verily a dog hides wine, forsooth.' };
    expect(await rewrite(run, ['So the king finds McTavish.'], target)).toEqual([
      'Verily the king finds McTavish, forsooth.',
    ]);
    expect(run.model.unknownWords('So the king finds McTavish.')).toContain('McTavish');
  });

  test('gives a line for each line, however empty or long', async () => {
    const long = validTexts(corpus, 0).slice(0, 12).join(' ');
    const [empty, rebuilt] = await rewrite(run, ['', long], { kind: 'style', style: 0 });
    expect(empty).toBe('');
    expect(tokenise(rebuilt).length).toBeGreaterThan(0.7 * tokenise(long).length);
    expect((await run.model.encode(['', long])).content.rows).toBe(2);
    expect((await run.model.encode([])).content).toMatchObject({
      rows: 0,
      size: TINY.contentSize,
    });
  });

  test("a sentence's vectors do not depend on its batch", async () => {
    const [alone, inCompany] = await Promise.all([
      run.model.encode(['So a dog sees gold.']),
      run.model.encode(['So a dog sees gold.', 'Verily the old man hides the key, forsooth.']),
    ]);
    alone.content.data.forEach((value, i) =>
      expect(inCompany.content.data[i]).toBeCloseTo(value, 5),
    );
  });

  test('without its corpus it still rewrites, and says why it cannot train', async () => {
    const bare = await reopen(run, null);
    const target = { kind: 'style', style: 1 };
    const texts = validTexts(corpus, 0);
    expect(await rewrite(bare, texts, target)).toEqual(await rewrite(run, texts, target));
    expect(() => bare.takeStep()).toThrow(/without its corpus/);
  });
});

test('where the style lies in the endings, it changes those of words that it never saw', async () => {
  const corpus = koreanCorpus();
  const run = await trained(corpus, 'classroom', { steps: 150, learningRate: 0.01 });
  expect(run.settings.subwords).toBe('endings');
  const rewrites = await rewrite(run, validTexts(corpus, 0), { kind: 'style', style: 1 });
  expect(shareEqual(rewrites, validTexts(corpus, 1))).toBeGreaterThan(0.8);
});

test('without pairs, hiding the style words teaches it to rewrite', async () => {
  const corpus = toyCorpus({ paired: false });
  const run = await trained(corpus, 'unpaired', { steps: 250, learningRate: 0.01 });
  const rewrites = await rewrite(run, validTexts(corpus, 0), { kind: 'style', style: 1 });
  expect(
    rewrites.filter((text) => text.startsWith('Verily')).length / rewrites.length,
  ).toBeGreaterThan(0.9);
});

test('a diverged run hands out no checkpoint', async () => {
  const run = await trained(toyCorpus(), 'seq2seq', { steps: 2 });
  const checkpoint = await run.checkpoint();
  checkpoint.method.weights['generator.output.bias'].data[0] = NaN;
  const broken = await Learner.open({ ...run, checkpoint });
  await expect(broken.checkpoint()).rejects.toThrow(/generator.output.bias was no longer finite/);
});

test('a loss that explodes without reaching infinity is noticed', async () => {
  const run = await trained(toyCorpus(), 'seq2seq', { steps: 100, learningRate: 10 }, 20);
  await expect(run.readLosses()).rejects.toThrow(/The reconstruction loss was \d/);
});

test('a style with only long sentences is named', async () => {
  await expect(trained(toyCorpus(), 'classroom', { steps: 1, maxLength: 6 })).rejects.toThrow(
    /"grand" has no training sentence of at most 6 tokens/,
  );
});
