/** Models that cannot be used are refused by cause, and other ways to save a good one are read. */
import { describe, expect, test } from 'vitest';
import { checkFit } from '../../src/methods/split-encoder/fit.ts';
import { ENCODERS } from '../../src/models/pretrained/catalogue.ts';
import { stageShapes } from '../../src/models/pretrained/families.ts';
import { loadPretrained } from '../../src/models/pretrained/load.ts';
import { resolveSettings } from '../../src/methods/presets.ts';
import { range } from '../../src/support/arrays.ts';
import { InputError } from '../../src/support/errors.ts';
import { readSafetensors, writeSafetensors } from '../../src/support/safetensors.ts';
import { toyCorpus } from '../support/toy-corpus.ts';
import { filesOf, resourcesOf, TINY_BERT, TINY_XLNET } from './support.ts';

const BERT = filesOf(TINY_BERT);
const XLNET = filesOf(TINY_XLNET);
const WEIGHTS = readSafetensors(BERT['model.safetensors'], '');
const LAST = 'encoder.layer.1.output.dense.bias';

const json = (value) => Buffer.from(JSON.stringify(value));
const configured = (files, changes) => ({
  ...files,
  'config.json': json({ ...JSON.parse(files['config.json']), ...changes }),
});
const halved = (files, file) => ({
  ...files,
  [file]: files[file].subarray(0, files[file].length >> 1),
});
const weighted = (weights) => ({ ...BERT, 'model.safetensors': writeSafetensors(weights) });
const { [LAST]: _, ...ALL_BUT_LAST } = WEIGHTS;

async function readAll(files) {
  const { config, read } = await loadPretrained('mine', resourcesOf(files));
  return range(1 + config.layers)
    .flatMap((stage) => Object.entries(stageShapes(config, stage)))
    .map(([name, shape]) => read(name, shape));
}

test.each([
  ['nothing', {}, /no model "mine"/],
  [
    'another architecture',
    configured(BERT, { model_type: 'roberta' }),
    /"roberta".*Only BERT and XLNet/,
  ],
  ['another activation', configured(BERT, { hidden_act: 'silu' }), /hidden_act is "silu"/],
  [
    'relative positions',
    configured(BERT, { position_embedding_type: 'relative_key' }),
    /position_embedding_type/,
  ],
  ['a decoder', configured(BERT, { is_decoder: true }), /is_decoder/],
  ['a one-way XLNet', configured(XLNET, { attn_type: 'uni' }), /attn_type/],
  ['heads that do not divide', configured(BERT, { num_attention_heads: 5 }), /5 heads/],
  ["another model's config", configured(BERT, { intermediate_size: 41 }), /has shape \[40,24\]/],
  ['too many tokens', configured(XLNET, { vocab_size: 20 }), /weights only 20/],
  [
    'only a pickle',
    { ...BERT, 'model.safetensors': null, 'pytorch_model.bin': json(0) },
    /never read/,
  ],
  ['no tokeniser', { ...BERT, 'vocab.txt': null }, /no tokeniser/],
  [
    'an empty tokeniser',
    { ...BERT, 'tokenizer.json': json({}) },
    /tokeniser of mine cannot be used/,
  ],
  ['cut-off weights', halved(BERT, 'model.safetensors'), /model.safetensors of mine is cut off/],
  ['a cut-off config', halved(BERT, 'config.json'), /config.json of mine is cut off/],
  ['a cut-off vocab.txt', halved(BERT, 'vocab.txt'), /vocab.txt is cut off/],
  [
    'a cut-off tokenizer.json',
    halved(XLNET, 'tokenizer.json'),
    /tokenizer.json of mine is cut off/,
  ],
  [
    'a cut-off spiece.model',
    { ...halved(XLNET, 'spiece.model'), 'tokenizer.json': null },
    /spiece.model is cut off/,
  ],
  ['a missing weight', weighted(ALL_BUT_LAST), /lacks the weight encoder.layer.1/],
  [
    'a weight of NaN',
    weighted({ ...WEIGHTS, [LAST]: { shape: [24], data: new Float32Array(24).fill(NaN) } }),
    /not all numbers/,
  ],
])('refuses %s', async (_, files, cause) => {
  const error = await readAll(files).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(cause);
});

test('reads weights that are in shards', async () => {
  const shards = {
    ...BERT,
    'model.safetensors': null,
    'model.safetensors.index.json': json({
      weight_map: { a: 'model-1.safetensors', b: 'model-2.safetensors' },
    }),
    'model-1.safetensors': writeSafetensors(ALL_BUT_LAST),
    'model-2.safetensors': writeSafetensors({ [LAST]: WEIGHTS[LAST] }),
  };
  expect(await readAll(shards)).toEqual(await readAll(BERT));
});

describe("a tab's limits", () => {
  const corpus = toyCorpus();
  const { config: base } = ENCODERS.find(({ name }) => name.endsWith('bert-base-uncased'));

  test.each(ENCODERS)('every preset fits $label', ({ name, config }) => {
    for (const preset of ['pretrained', 'pretrained-head', 'thesis']) {
      expect(
        checkFit(resolveSettings(corpus, preset, { encoder: name }), config).refusal,
      ).toBeNull();
    }
  });

  test('two Adams train all twelve layers of BERT base, and all of a smaller encoder', () => {
    expect(resolveSettings(corpus, 'thesis', {})).toMatchObject({ depth: 'top', topLayers: 12 });
    for (const changes of [{ separateAdams: false }, { encoder: 'all-MiniLM-L6-v2' }]) {
      expect(resolveSettings(corpus, 'thesis', changes).depth).toBe('all');
    }
  });

  test.each([
    ['a huge batch', base, { batchSize: 256, batchTokens: 16_384 }, /GiB of memory/],
    [
      'bert-large',
      { ...base, layers: 24, width: 1024, heads: 16, innerWidth: 4096 },
      {},
      /GiB of memory/,
    ],
    [
      'a huge layer',
      { ...base, layers: 1, width: 48, heads: 2 },
      { batchSize: 128, batchTokens: 16_384 },
      /buffer of 192 MiB/,
    ],
  ])('%s is refused with a setting that fits', (_, config, changes, cause) => {
    const settings = resolveSettings(corpus, 'thesis', changes);
    const { refusal } = checkFit(settings, config);
    expect(refusal.text).toMatch(cause);
    expect(refusal.text).toMatch(/This fits: \w+=/);
    expect(checkFit({ ...settings, ...refusal.changes }, config).refusal).toBeNull();
  });
});
