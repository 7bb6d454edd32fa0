/** Holds T5 to `transformers` (test/oracles/t5.py). */
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs';
import { describe, expect, test } from 'vitest';
import { startBackend } from '../../src/compute/backend.ts';
import { linear, targetLogProb } from '../../src/compute/ops/index.ts';
import { modelFiles } from '../../src/models/pretrained/files.ts';
import { T5S } from '../../src/models/pretrained/t5/catalogue.ts';
import { loadT5Config } from '../../src/models/pretrained/t5/config.ts';
import { attending, END, START, T5 } from '../../src/models/pretrained/t5/network.ts';
import { search } from '../../src/models/pretrained/t5/search.ts';
import { trace } from '../../src/models/pretrained/t5/trace.ts';
import { loadTokeniser } from '../../src/models/pretrained/tokeniser.ts';
import { openWeights } from '../../src/models/pretrained/weights.ts';
import { nodeResources } from '../../src/storage/node/resources.ts';
import { range } from '../../src/support/arrays.ts';
import expected from '../fixtures/t5.json' with { type: 'json' };
import { FIXTURES, largestGap, skipWithoutHub } from './support.ts';

async function open(name, height) {
  const files = modelFiles(name, nodeResources());
  const config = await loadT5Config(files);
  const adapters = {};
  const waves = (layer, factor, shape) => {
    const values = range(shape[0] * shape[1]).map((i) => height * Math.sin(0.7 * i + layer.length));
    return (adapters[`${layer}.${factor}`] = tf.variable(tf.tensor(values, shape)));
  };
  const t5 = new T5(config, await openWeights(files), (layer, outputs, inputs) => ({
    down: waves(layer, 'down', [2, inputs]),
    up: waves(layer, 'up', [outputs, 2]),
  }));
  return { t5, adapters, files, all: range(config.vocabulary) };
}

function statesAfter(t5, sources, targets) {
  const inputs = targets.flatMap((ids) => [START, ...ids.slice(0, -1)]);
  const memories = t5.remember(t5.encode(sources));
  return t5.decode(inputs, attending(targets), { memories, layout: attending(targets, sources) });
}

function write(t5, sources, common, { longest = 40, ...changes } = {}) {
  const [prompt, own] = [() => ({ states: t5.encode(sources) }), sources.map(() => [])];
  const task = { sources, prompt, common, own, beam: 1, reward: 0, longest: () => longest };
  return search(t5, { ...task, ...changes });
}

const logProbsOf = (t5, pieces, sources, targets) =>
  targetLogProb(
    statesAfter(t5, sources, targets),
    t5.outputLayer(pieces),
    tf.zeros([pieces.length]),
    tf.tensor1d(
      targets.flat().map((id) => pieces.indexOf(id)),
      'int32',
    ),
  );

describe.each(['wasm', 'webgpu'])('on %s', (backend) => {
  test.each(Object.entries(expected.tiny))(
    '%s gives the loss and gradients',
    async (name, theirs) => {
      await startBackend(backend);
      const { t5, adapters, all } = await open(join(FIXTURES, name), 0.3);
      const loss = () => tf.neg(tf.mean(logProbsOf(t5, all, expected.sources, expected.targets)));
      const { value, grads } = tf.variableGrads(loss, Object.values(adapters));
      expect((await value.data())[0]).toBeCloseTo(theirs.loss, 3);
      expect(Object.keys(adapters)).toEqual(Object.keys(theirs.gradients));
      for (const [key, gradient] of Object.entries(theirs.gradients)) {
        const scale = Math.max(...gradient.map(Math.abs));
        expect(
          largestGap(await grads[adapters[key].name].data(), gradient) / scale,
          key,
        ).toBeLessThan(2e-3);
      }
    },
  );

  test.each(Object.entries(expected.tiny))('%s shows where it looked', async (name, theirs) => {
    await startBackend(backend);
    const { t5, all } = await open(join(FIXTURES, name), 0.3);
    const [[source], [written]] = [expected.sources, expected.targets];
    const prompt = () => ({ states: t5.encode([source]) });
    const { attention } = await trace(t5, { source, prompt, written, pieces: all });
    expect(largestGap(attention.data, theirs.attention)).toBeLessThan(1e-4);
  });

  test('a beam with cached keys scores its drafts as whole sentences are scored', async () => {
    await startBackend(backend);
    const { t5 } = await open(join(FIXTURES, 'tiny-t5'), 0.3);
    const [common, own] = [
      [END, 5, 6],
      [[7], [8, 9], []],
    ];
    const before = tf.memory().numTensors;
    const beams = await write(t5, expected.sources, common, { beam: 3, longest: 6, own });
    expect(tf.memory().numTensors).toBe(before);
    for (const [row, drafts] of beams.entries()) {
      expect(new Set(drafts.map(({ ids }) => ids.join())).size).toBe(3);
      for (const { ids, score } of drafts) {
        const whole = ids.length < 6 ? [...ids, END] : ids;
        const logProbs = logProbsOf(t5, [...common, ...own[row]], [expected.sources[row]], [whole]);
        expect(score).toBeCloseTo((await tf.sum(logProbs).data())[0], 3);
      }
    }
  });
});

test('a scarce piece is written no more often than its source has it', async () => {
  await startBackend('wasm');
  const { t5 } = await open(join(FIXTURES, 'tiny-t5'), 0.3);
  const [sources, common] = [[[5, 6, END]], [END, 5, 6]];
  const longestRun = async (scarce) => {
    const [[{ ids }]] = await write(t5, sources, common, { beam: 2, reward: 5, scarce });
    return Math.max(...[5, 6].map((piece) => ids.filter((id) => id === piece).length));
  };
  expect(await longestRun([])).toBeGreaterThan(1);
  expect(await longestRun([5, 6])).toBe(1);
});

test.for(Object.entries(expected.real))(
  '%s gives the token ids, logits and greedy output',
  { timeout: 900_000 },
  async ([name, cases], { skip }) => {
    await startBackend('wasm');
    const { t5, files, all } = await open(name, 0).catch(skipWithoutHub(skip));
    expect(t5.config).toEqual(T5S.find((model) => model.name === name).config);
    const tokeniser = await loadTokeniser(files, { ...t5.config, maxTokens: 512 });
    const sources = cases.map(({ text }) => tokeniser.encode(text));
    expect(sources).toEqual(cases.map(({ ids }) => ids));
    const older = {
      model: name,
      json: async (file) => (file === 'tokenizer.json' ? null : files.json(file)),
      bytes: (file) => files.bytes(file),
    };
    const fromSpiece = await loadTokeniser(older, { ...t5.config, maxTokens: 512 });
    expect(cases.map(({ text }) => fromSpiece.encode(text))).toEqual(sources);
    expect(fromSpiece.spellings).toEqual(tokeniser.spellings);

    const greedy = cases.map((own) => own.greedy);
    const some = t5.outputLayer(all.filter((id) => id % 1000 === 0));
    const logits = await linear(statesAfter(t5, sources, greedy), some, null).data();
    expect(
      largestGap(
        logits,
        cases.flatMap((own) => own.everyThousandthLogit),
      ),
    ).toBeLessThan(2e-3);
    const written = (await write(t5, sources, all)).map(([{ ids }]) => ids);
    expect(written).toEqual(greedy.map((ids) => ids.filter((id) => id !== END)));
    tf.dispose(t5.tensors);
  },
);
