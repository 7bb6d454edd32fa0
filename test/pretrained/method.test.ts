/** The split encoder as a run, on the tiny random models. */
import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { squaredDistance } from '../../src/math/matrix.ts';
import { startBackend } from '../../src/compute/backend.ts';
import { sentencesIn } from '../../src/corpus/corpus.ts';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import { phasesOf } from '../../src/methods/split-encoder/diagram.ts';
import { Encoder } from '../../src/models/pretrained/encoder.ts';
import { estimateSeconds } from '../../src/methods/split-encoder/timing.ts';
import { resolveSettings } from '../../src/methods/presets.ts';
import { range } from '../../src/support/arrays.ts';
import { readSafetensors, writeSafetensors } from '../../src/support/safetensors.ts';
import { rowOf } from '../../src/support/vectors.ts';
import { rewrite } from '../../src/engine/rewrite.ts';
import { Learner } from '../../src/engine/learner.ts';
import fixture from '../fixtures/pretrained.json';
import { NO_RESOURCES, toyCorpus } from '../support/toy-corpus.ts';
import { filesOf, largestGap, resourcesOf, TINY_BERT, TINY_XLNET } from './support.ts';

const BERT = resourcesOf(filesOf(TINY_BERT));
const XLNET = resourcesOf(filesOf(TINY_XLNET));
const TOY = toyCorpus({ groups: 120 });

function open(
  changes = {},
  { preset = 'pretrained', corpus = TOY, resources = BERT, checkpoint = null } = {},
) {
  const settings = resolveSettings(corpus, preset, { encoder: 'tiny', batchSize: 16, ...changes });
  return Learner.open({ settings, styles: corpus.styles, corpus, resources, checkpoint });
}

async function trainTo(run, step) {
  while (run.step < step) {
    await run.prepareStep();
    run.takeStep();
  }
  return run.checkpoint();
}

beforeAll(() => startBackend('wasm'));

const ALGORITHM_1 = { epochSteps: 2, pretrainingEpochs: 1 };

describe.each([
  ['the head alone', { depth: 'head' }, {}],
  [
    'the top layer',
    { depth: 'top', topLayers: 1, dropout: 0.1, adversaryWeight: 1, steps: 22 },
    {},
  ],
  ['all of XLNet, into its settling', { dropout: 0.1, steps: 18 }, { resources: XLNET }],
  ['the thesis', ALGORITHM_1, { preset: 'thesis' }],
])('%s', (_, changes, options) => {
  test('resumes bit for bit, in the first epoch and after it, and frees its tensors', async () => {
    const tensors = tf.memory().numTensors;
    const whole = await open(changes, options);
    const expected = await trainTo(whole, 17);
    const losses = Object.keys(await whole.readLosses());
    whole.dispose();

    let checkpoint = null;
    for (const step of [5, 14, 17]) {
      const run = await open(changes, { ...options, checkpoint });
      // Being watched must change nothing.
      await run.model.encode(TOY.sentences.slice(0, 20).map(({ text }) => text));
      checkpoint = await trainTo(run, step);
      run.dispose();
    }
    expect(checkpoint).toEqual(expected);
    expect(tf.memory().numTensors).toBe(tensors);

    const described = phasesOf(whole.settings).flatMap((phase) => phase.losses);
    expect(losses.toSorted()).toEqual([...new Set(described.map(({ key }) => key))].toSorted());
  });
});

test.each([
  [{ depth: 'head' }, []],
  [{ depth: 'top', topLayers: 1 }, ['encoder.layer.1']],
  [{ depth: 'top', topLayers: 1, encoderLayers: 1 }, ['encoder.layer.0']],
  [{ depth: 'all' }, ['embeddings', 'encoder.layer.0', 'encoder.layer.1', 'word_ids']],
])('a checkpoint at %o holds just what trains, and all of that moves', async (changes, stages) => {
  const run = await open(changes);
  const before = (await run.checkpoint()).method.weights;
  const after = (await trainTo(run, 3)).method.weights;
  const found = Object.keys(after).map((name) => /^(encoder\.layer\.\d|\w+)/.exec(name)[0]);
  expect([...new Set(found)]).toEqual([...stages, 'head', 'discriminator']);
  for (const name of Object.keys(after).filter((key) => key.endsWith('weight'))) {
    expect(after[name].data, name).not.toEqual(before[name].data);
  }
});

test('training only the words of the corpus is the same as training the whole table', async () => {
  const table = 'embeddings.word_embeddings.weight';
  const pretrained = readSafetensors(filesOf(TINY_BERT)['model.safetensors'], '')[table];
  const run = await open();
  const start = await run.checkpoint();
  expect(start.method.weights[table].shape[0]).toBeLessThan(pretrained.shape[0] / 2);

  const whole = structuredClone(start);
  const [rows] = pretrained.shape;
  const zeros = { ...pretrained, data: new Float32Array(pretrained.data.length) };
  Object.assign(whole.method.weights, {
    [table]: pretrained,
    word_ids: { shape: [rows], data: Float32Array.from(range(rows)) },
  });
  Object.assign(whole.method.optimiser, {
    [`${table}.means`]: zeros,
    [`${table}.variances`]: zeros,
  });
  const wholeRun = await open({}, { checkpoint: whole });
  await trainTo(run, 10);
  await trainTo(wholeRun, 10);
  const texts = [...fixture.sentences, TOY.sentences[0].text];
  const [few, all] = [await run.model.encode(texts), await wholeRun.model.encode(texts)];
  expect(largestGap(few.content.data, all.content.data)).toBeLessThan(1e-4);
});

test('retrieval reaches every sentence of a style that is too large to encode whole', async () => {
  const texts = range(3000).map((i) => `the king sees ${i}`);
  const sentences = texts.flatMap((text, group) =>
    [text, `verily ${text}`].map((own, style) => ({ text: own, style, group, split: 'train' })),
  );
  const run = await open({ contentWidth: 24 }, { corpus: { ...TOY, sentences } });
  const queries = range(8).map((i) => texts[370 * i + 11]);
  expect(await rewrite(run, [...queries, ' '], { kind: 'style', style: 0 })).toEqual([
    ...queries,
    '',
  ]);
});

test('while the head settles, the encoder holds still', async () => {
  const run = await open({ steps: 10, settlingShare: 0.3 });
  const before = (await trainTo(run, 7)).method.weights;
  const after = (await trainTo(run, 10)).method.weights;
  const moved = Object.keys(after).filter(
    (name) => largestGap(after[name].data, before[name].data) > 0,
  );
  expect([...new Set(moved.map((name) => name.split('.')[0]))]).toEqual(['head', 'discriminator']);
});

test.each([
  [40, 80],
  [1, 4],
  [1024, null],
])(
  'settlingPairs=%i gives the head that many pairs, as the encoder now reads them',
  async (settlingPairs, rows) => {
    const written = [];
    const vectors = { read: async () => null, write: async (key) => void written.push(key) };
    const run = await open({ steps: 10, settlingPairs }, { resources: { ...BERT, vectors } });
    await trainTo(run, 8);
    const texts = TOY.sentences.filter(({ split }) => split === 'train').map(({ text }) => text);
    const { content } = await run.model.encode(texts);
    let seen;
    run.model.addLosses({
      spy(batch) {
        seen = batch.content.arraySync();
        return tf.mul(tf.sum(batch.content), 0);
      },
    });
    await trainTo(run, 9);
    expect(seen).toHaveLength(rows ?? (await run.model.sentencesUsed()));
    for (const row of seen) {
      const gaps = texts.map((_, i) => largestGap(row, rowOf(content, i)));
      expect(Math.min(...gaps)).toBeLessThan(1e-3);
    }
    // Another run would take them for the pretrained encoder's.
    expect(written).toEqual([]);
  },
);

test("the discriminator's epochs leave the encoder alone, and equal halves share it", async () => {
  const run = await open(ALGORITHM_1, { preset: 'thesis' });
  const before = (await run.checkpoint()).method.weights;
  const after = (await trainTo(run, 4)).method.weights;
  const moved = Object.keys(after).filter(
    (name) => largestGap(after[name].data, before[name].data) > 0,
  );
  expect(moved).toEqual(['discriminator.weight', 'discriminator.bias']);
  expect(after['discriminator.weight'].shape).toEqual([2, 12]);
});

test('L_dis moves the encoder at its own rate alone, unless one Adam serves both', async () => {
  const movement = async (changes) => {
    const run = await open({ ...ALGORITHM_1, ...changes }, { preset: 'thesis' });
    const before = (await run.checkpoint()).method.weights['head.weight'];
    const after = (await trainTo(run, 14)).method.weights['head.weight'];
    return largestGap(after.data, before.data);
  };
  // At a rate of 0, how L_dis is weighted must change nothing.
  const [weak, strong] = [{ motivatorWeight: 1 }, { motivatorWeight: 50 }].map((weight) => ({
    ...weight,
    adversarialRate: 0,
  }));
  expect(await movement(weak)).toBe(await movement(strong));
  const shared = { separateAdams: false };
  expect(await movement({ ...weak, ...shared })).not.toBe(await movement({ ...strong, ...shared }));
});

test('every depth starts from the same vectors, and the frozen ones never move', async () => {
  const texts = [...fixture.sentences, ...fixture.awkward];
  const all = await open({ learningRate: 1e-2 });
  const { content } = await all.model.encode(texts);
  for (const depth of ['head', 'top']) {
    const cached = await (await open({ depth, topLayers: 1 })).model.encode(texts);
    expect(largestGap(cached.content.data, content.data)).toBeLessThan(1e-4);
  }
  await trainTo(all, 2);
  const frozen = await all.model.encodeFrozen(fixture.sentences);
  expect(largestGap(frozen.data, fixture.models['tiny-bert'].pooled.flat())).toBeLessThan(1e-4);
  expect(all.model.unknownWords('The king of 東京')).not.toContain('king');
  expect(all.model.unknownWords('The king of Ωμέγα')).toEqual(['ωμέγα']);
});

test('a second run on the head alone, or a second evaluation, encodes nothing again', async () => {
  const kept = new Map();
  const vectors = {
    read: async (key) => kept.get(key) ?? null,
    write: async (key, bytes) => kept.set(key, bytes),
  };
  const options = { resources: { ...BERT, vectors } };
  const first = await trainTo(await open({ depth: 'head' }, options), 12);
  const frozen = await (await open({}, options)).model.encodeFrozen(fixture.sentences);
  const running = vi.spyOn(Encoder.prototype, 'run');
  expect(await trainTo(await open({ depth: 'head' }, options), 12)).toEqual(first);
  expect(await (await open({}, options)).model.encodeFrozen(fixture.sentences)).toEqual(frozen);
  expect(running).not.toHaveBeenCalled();
  running.mockRestore();
});

test('it pulls three styles from their content, and retrieves training sentences', async () => {
  const corpus = toyCorpus({ groups: 300, styles: ['plain', 'grand', 'curt'] });
  const run = await open(
    { steps: 150, learningRate: 3e-3, headBoost: 4, wordBoost: 4, contentWidth: 24 },
    { corpus },
  );
  await trainTo(run, 150);
  const { scores, stepZero } = await evaluate(run, { rewrites: false });
  expect(scores.style.vMeasure.value).toBeGreaterThan(0.95);
  expect(scores.content.vMeasure.value).toBeLessThan(0.05);
  expect(scores.content.mrr.value).toBeGreaterThan(Math.max(0.9, stepZero.content.mrr.value));

  const training = sentencesIn(corpus, 'train');
  const { content } = await run.model.encode(training.map(({ text }) => text));
  const nearest = (row, style) => {
    const distances = training.map((one, i) =>
      one.style === style ? squaredDistance(content, row, content, i) : Infinity,
    );
    return training[distances.indexOf(Math.min(...distances))].text;
  };
  const [plain, grand, curt] = training.map(({ text }) => text);
  expect(await rewrite(run, [plain, curt], { kind: 'style', style: 1 })).toEqual([
    nearest(0, 1),
    nearest(2, 1),
  ]);
  expect(await rewrite(run, [plain], { kind: 'blend', weights: [0.2, 0.1, 0.7] })).toEqual([
    nearest(0, 2),
  ]);
  expect(await rewrite(run, [grand], { kind: 'sentence', text: 'Oi a dog sees gold!' })).toEqual([
    nearest(1, 2),
  ]);
  expect(await rewrite(run, [grand, plain], { kind: 'own' })).toEqual([grand, plain]);
  const [heldOut, reference] = sentencesIn(corpus, 'test').map(({ text }) => text);
  expect(await rewrite(run, [heldOut], { kind: 'style', style: 1 })).not.toEqual([reference]);
});

test('it refuses a corpus without usable pairs, and other frozen weights than it trained on', async () => {
  await expect(
    open({}, { corpus: toyCorpus({ paired: false }), resources: NO_RESOURCES }),
  ).rejects.toThrow(/pairs/);
  await expect(open({ maxLength: 4 })).rejects.toThrow(/Raise maxLength/);

  const checkpoint = await trainTo(await open({ depth: 'head' }), 1);
  const files = filesOf(TINY_BERT);
  const weights = readSafetensors(files['model.safetensors'], '');
  weights['embeddings.LayerNorm.bias'].data[3] += 0.001;
  const resources = resourcesOf({ ...files, 'model.safetensors': writeSafetensors(weights) });
  const tensors = tf.memory().numTensors;
  await expect(open({ depth: 'head' }, { resources, checkpoint })).rejects.toThrow(
    /weights differ/,
  );
  // A run of release 1.0.0 has no pins.
  const old = { ...checkpoint, pins: undefined };
  await expect(open({ depth: 'head' }, { resources, checkpoint: old })).rejects.toThrow(
    /weights differ/,
  );
  const damaged = { ...checkpoint, method: { ...checkpoint.method, optimiser: {} } };
  await expect(open({ depth: 'head' }, { checkpoint: damaged })).rejects.toThrow(/optimiser/);
  expect(tf.memory().numTensors).toBe(tensors);
});

test('a run is timed without fetching anything', async () => {
  const settings = resolveSettings(TOY, 'pretrained', {
    encoder: 'bert_uncased_L-2_H-128_A-2',
    depth: 'top',
    batchSize: 8,
  });
  const tensors = tf.memory().numTensors;
  expect(await estimateSeconds(settings, TOY, NO_RESOURCES)).toBeGreaterThan(0);
  expect(tf.memory().numTensors).toBe(tensors);
});

test('WebGPU takes the same steps as WebAssembly', { timeout: 600_000 }, async () => {
  const changes = { depth: 'top', topLayers: 1, dropout: 0.1, steps: 4, settlingShare: 0.5 };
  const lossesAfterThree = async () => {
    const run = await open(changes);
    await trainTo(run, 3);
    return Object.values(await run.readLosses());
  };
  const expected = await lossesAfterThree();
  await startBackend('webgpu');
  expect(largestGap(await lossesAfterThree(), expected)).toBeLessThan(2e-3);
});
