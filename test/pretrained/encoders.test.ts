/** Token ids, vectors and gradients against those of transformers (test/oracles/pretrained.py). */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { nodeResources } from '../../src/storage/node/resources.ts';
import { startBackend } from '../../src/compute/backend.ts';
import { offeredEncoder } from '../../src/models/pretrained/catalogue.ts';
import { loadConfig } from '../../src/models/pretrained/families.ts';
import { modelFiles } from '../../src/models/pretrained/files.ts';
import { Encoder } from '../../src/models/pretrained/encoder.ts';
import { loadPretrained } from '../../src/models/pretrained/load.ts';
import { loadTokeniser } from '../../src/models/pretrained/tokeniser.ts';
import { loadWordVectors } from '../../src/models/load-word-vectors.ts';
import { range } from '../../src/support/arrays.ts';
import { readSafetensors } from '../../src/support/safetensors.ts';
import fixture from '../fixtures/pretrained.json';
import {
  filesOf,
  FIXTURES,
  largestGap,
  resourcesOf,
  TINY_BERT,
  TINY_XLNET,
  skipWithoutHub,
} from './support.ts';

const { sentences, awkward, models } = fixture;

function expectIds(tokeniser, name) {
  [...sentences, ...awkward].forEach((text, i) =>
    expect(tokeniser.encode(text), text).toEqual(models[name].ids[i]),
  );
}

async function expectVectors({ config, tokeniser, read, forward }, name) {
  const stages = 1 + config.layers;
  const encoder = new Encoder({ config, read, forward }, { frozen: stages, stages });
  const pooled = tf.tidy(() => encoder.pooled(sentences.map((text) => tokeniser.encode(text))));
  expect(largestGap(await pooled.data(), models[name].pooled.flat())).toBeLessThan(1e-4);
  encoder.dispose();
}

describe('tokenisers of the tiny models', () => {
  test.each([
    ['vocab.txt', 'tiny-bert', TINY_BERT, ''],
    ['tokenizer.json', 'tiny-xlnet', TINY_XLNET, 'spiece.model'],
    ['spiece.model', 'tiny-xlnet', TINY_XLNET, 'tokenizer.json'],
  ])('%s of %s', async (_, name, folder, absent) => {
    const resources = resourcesOf({ ...filesOf(folder), [absent]: null });
    expectIds((await loadPretrained(name, resources)).tokeniser, name);
  });

  test("a word's vector is the mean of its pieces' rows", async () => {
    const files = filesOf(TINY_BERT);
    const pieces = files['vocab.txt'].toString().split('\n');
    const { data } = readSafetensors(files['model.safetensors'], '')[
      'embeddings.word_embeddings.weight'
    ];
    const vectors = await loadWordVectors(resourcesOf(files), 'tiny', ['Kings', '😀']);
    const { size, found } = vectors;
    const at = (piece, i) => data[pieces.indexOf(piece) * size + i];
    const expected = range(size).map((i) => (at('king', i) + at('##s', i)) / 2);
    expect(largestGap(vectors.data.subarray(0, size), expected)).toBeLessThan(1e-6);
    expect(found).toEqual([true, false]);
  });
});

describe.each(['wasm', 'webgpu'])('tiny models on %s', (backend) => {
  beforeAll(() => startBackend(backend));

  test.each(['tiny-bert', 'tiny-xlnet'])('%s gives the vectors and gradients', async (name) => {
    const model = await loadPretrained(join(FIXTURES, name), nodeResources());
    await expectVectors(model, name);

    const encoder = new Encoder(model, { frozen: 0, stages: 3 });
    const { grads } = tf.variableGrads(() => {
      const tokens = sentences.map((text) => model.tokeniser.encode(text));
      const pooled = encoder.pooledInBundles([tokens.slice(0, 2), [tokens[2]], tokens.slice(3)]);
      return tf.sum(tf.mul(pooled, tf.tensor(range(pooled.size).map(Math.sin), pooled.shape)));
    }, [...encoder.variables.values()]);
    const expected = readSafetensors(
      readFileSync(join(FIXTURES, `${name}-gradients.safetensors`)),
      name,
    );
    expect([...encoder.variables.keys()].toSorted()).toEqual(Object.keys(expected).toSorted());
    for (const [key, variable] of encoder.variables) {
      expect(largestGap(await grads[variable.name].data(), expected[key].data), key).toBeLessThan(
        1e-4,
      );
    }
    encoder.dispose();
  });
});

describe('real models from the hub', () => {
  const resources = nodeResources();

  async function reached(name, skip) {
    const config = await loadConfig(modelFiles(name, resources)).catch(skipWithoutHub(skip));
    expect(config).toEqual(offeredEncoder(name).config);
    return config;
  }

  test.for([
    ['sentence-transformers/all-MiniLM-L6-v2', 'wasm'],
    ['google/bert_uncased_L-2_H-128_A-2', 'wasm'],
    ['google-bert/bert-base-uncased', 'wasm'],
    ['sentence-transformers/all-MiniLM-L6-v2', 'webgpu'],
  ])(
    '%s gives the token ids and vectors on %s',
    { timeout: 900_000 },
    async ([name, backend], { skip }) => {
      await reached(name, skip);
      await startBackend(backend);
      const model = await loadPretrained(name, resources);
      expectIds(model.tokeniser, name);
      await expectVectors(model, name);
    },
  );

  test('bert-base-cased gives the token ids', async ({ skip }) => {
    const name = 'google-bert/bert-base-cased';
    expectIds(await loadTokeniser(modelFiles(name, resources), await reached(name, skip)), name);
  });
});
