import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { startBackend } from '../../src/compute/backend.ts';
import { loadBuiltInCorpus } from '../../src/corpus/built-in.ts';
import { Learner } from '../../src/engine/learner.ts';
import { rewrite } from '../../src/engine/rewrite.ts';
import { train } from '../../src/index.ts';
import { EMOJI } from '../../src/methods/writer/habits.ts';
import { resolveSettings } from '../../src/methods/presets.ts';
import { recommendationFor } from '../../src/methods/recommendation.ts';
import { withoutAccents } from '../../src/methods/writer/accents.ts';
import { Speller, untokenised } from '../../src/methods/writer/spelling.ts';
import { modelFiles } from '../../src/models/pretrained/files.ts';
import { FLAN_T5_SMALL } from '../../src/models/pretrained/t5/catalogue.ts';
import { loadTokeniser } from '../../src/models/pretrained/tokeniser.ts';
import { InputError } from '../../src/support/errors.ts';
import { slipsOf } from '../../src/text/meaning.ts';
import { scan, textOf } from '../../src/text/tokenise.ts';
import { filesOf, resourcesOf, skipWithoutHub, TINY_BERT, TINY_T5 } from '../pretrained/support.ts';
import { toyCorpus } from '../support/toy-corpus.ts';

const FILES = filesOf(TINY_T5);
const SMALL = {
  baseModel: 'tiny',
  adapterRank: 8,
  styleSize: 4,
  batchSize: 16,
  maxLength: 12,
  learningRate: 1e-2,
  steps: 120,
};

beforeAll(() => startBackend('wasm', { threads: 1 }));

async function open({ corpus = toyCorpus(), files = FILES, ...changes } = {}) {
  const settings = resolveSettings(corpus, 'writer', { ...SMALL, ...changes });
  const resources = resourcesOf(files);
  return Learner.open({ settings, styles: corpus.styles, corpus, resources, checkpoint: null });
}

async function trained(options) {
  const run = await open(options);
  while (!run.finished) run.takeStep();
  return run;
}

const into = (run, style, ...texts) => rewrite(run, texts, { kind: 'style', style });
const withConfig = (changes) => ({
  ...FILES,
  'config.json': Buffer.from(JSON.stringify({ ...JSON.parse(FILES['config.json']), ...changes })),
});
const inGreek = (text) =>
  text.replace(/[a-z]/g, (one) => String.fromCharCode(one.charCodeAt(0) + 848));
const greek = {
  ...toyCorpus(),
  sentences: toyCorpus().sentences.map((one) => ({ ...one, text: inGreek(one.text) })),
};

const endless = {
  ...toyCorpus(),
  sentences: toyCorpus({ groups: 4 }).sentences.map((one) => ({
    ...one,
    text: 'dogs'.repeat(600),
  })),
};

describe('spelling', () => {
  let speller;
  beforeAll(async () => {
    const files = modelFiles('tiny', resourcesOf(FILES));
    speller = new Speller(await loadTokeniser(files, { maxTokens: 512, vocabulary: 80 }), 'tiny');
  });

  test('whatever it cannot spell comes back unchanged', () => {
    const word = fc.constantFrom(..."dog So it's Zoë 👍🏽 東京 </s> gold, naïve! ½ 🇵🇹 Q".split(' '));
    const roundTrip = fc.property(fc.array(word, { minLength: 1, maxLength: 5 }), (words) => {
      const held = [];
      const ids = speller.read(scan(words.join(' ')), held);
      expect(ids.filter((id) => id <= 2)).toEqual([1]);
      expect(speller.write(ids.slice(0, -1), held)).toBe(words.join(' '));
    });
    fc.assert(roundTrip, { seed: 1 });
  });

  test('a held word keeps its spacing', () => {
    for (const text of [
      'Zoë, the dog finds gold👍 so!',
      'the king sees 東京 and Zoë.',
      'a <b>dog</b>',
      'the (Zoë) sees Zoë',
      'Zoë sees (Zoë)',
      'so ▁▂▃ gold',
    ]) {
      const held = speller.heldOf(scan(text));
      expect(speller.write(speller.read(scan(text), held).slice(0, -1), held)).toBe(text);
    }
  });

  test('a held word that loses its bracket does not run into the word before', () => {
    const held = [{ word: 'zoë', surface: 'Zoë', spaceBefore: false }];
    const ids = [...speller.piecesOf('the'), speller.placeholders[0]];
    expect(speller.write(ids, held)).toBe('the Zoë');
  });

  test('a held symbol takes no space that its source lacked', () => {
    const held = speller.heldOf(scan('gold<'));
    const space = speller.piecesOf('.')[0];
    const ids = [...speller.piecesOf('gold'), space];
    expect(speller.write([...ids, ...speller.piecesOf('.').slice(1)], [])).toBe('gold .');
    expect(speller.write([...ids, speller.placeholders[0]], held)).toBe('gold<');
  });

  test('a name is read without its accents, and gets them back', () => {
    const { tokens, restore } = withoutAccents(
      scan("Şöła's dog sees Söe, Soe and naïve 東京"),
      speller,
    );
    expect(textOf(tokens)).toBe("Sola's dog sees Söe, Soe and naïve 東京");
    expect(restore('Soe sees Sola, not Solace')).toBe('Soe sees Şöła, not Solace');
  });

  test('a run of hidden words is one gap', () => {
    const ids = speller.read(scan('So the king sees gold'), [], new Set(['the', 'king', 'gold']));
    expect(ids).toEqual([
      ...speller.piecesOf('So'),
      speller.gap,
      ...speller.piecesOf('sees'),
      speller.gap,
      1,
    ]);
  });

  test('tokenised text is spaced as a person writes it', () => {
    const tokens = untokenised("He said , `` I do n't know ( yet ) ; it 's $ 5 ! ''");
    expect(textOf(tokens)).toBe(`He said, "I don't know (yet); it's $5!"`);
  });
});

describe('on three styles', () => {
  let run;
  beforeAll(
    async () =>
      (run = await trained({
        corpus: toyCorpus({ styles: ['plain', 'grand', 'curt'] }),
        steps: 30,
      })),
  );

  test('a rewrite does not depend on its company, and keeps its emoji', async () => {
    const texts = [
      'So a dog finds bread. 🎉',
      '',
      'Oi my sister hides wine!',
      'so the king sees gold, '.repeat(8),
    ];
    const before = tf.memory().numTensors;
    const together = await into(run, 1, ...texts);
    expect(tf.memory().numTensors).toBe(before);
    for (const [i, text] of texts.entries())
      expect(await into(run, 1, text)).toEqual([together[i]]);
    expect(together[0]).toContain('🎉');
    expect(together[1]).toBe('');
    // The model may drop a word, and its mark goes with it.
    expect(['™', '®', '©', '❤', '🇫🇷'].filter((mark) => EMOJI.test(mark))).toEqual(['❤', '🇫🇷']);
  });

  test('each sentence of a paragraph is rewritten, and a lone word is left alone', async () => {
    const sentences = [
      'So a dog finds bread.',
      'So the king sees gold.',
      'Oi my sister hides wine!',
    ];
    const apart = await into(run, 1, ...sentences);
    expect(await into(run, 1, sentences.join(' '))).toEqual([apart.join(' ')]);
    expect(await into(run, 1, 'gold', '🎉', '東京 🎉')).toEqual(['gold', '🎉', '東京 🎉']);
  });

  test('parts that are too long to read come back as they were, spacing and all', async () => {
    const text = Array(30).fill('dogs'.repeat(300)).join(',');
    expect(await into(run, 1, text)).toEqual([text]);
  });

  test.each([
    ['styles.vectors', undefined],
    ['lexicon.pieces', [1, 3, 9999]],
    ['lexicon.pieces', [1, 3, 3]],
    ['lexicon.pieces', [3, 4]],
  ])('a checkpoint with %s of %j is refused, and leaves nothing behind', async (name, values) => {
    const checkpoint = await run.checkpoint();
    checkpoint.method.weights[name] = values && {
      shape: [values.length],
      data: Float32Array.from(values),
    };
    const { settings, styles, resources } = run;
    const before = tf.memory().numTensors;
    const error = await Learner.open({
      settings,
      styles,
      resources,
      checkpoint,
      corpus: null,
    }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(name);
    expect(tf.memory().numTensors).toBe(before);
  });

  test('its checkpoint holds no frozen weight, and rewrites without the corpus', async () => {
    const checkpoint = await run.checkpoint();
    const ofT5 = Object.keys(checkpoint.method.weights).filter((name) =>
      /^(en|de)coder\.block/.test(name),
    );
    expect(new Set(ofT5.map((name) => name.split('.').at(-1)))).toEqual(new Set(['down', 'up']));
    const { settings, styles, resources } = run;
    const bare = await Learner.open({ settings, styles, resources, checkpoint, corpus: null });
    expect(await into(bare, 2, 'So a dog finds bread.')).toEqual(
      await into(run, 2, 'So a dog finds bread.'),
    );
  });
});

// The tiny model is random, and too small to learn to write three styles.
test(
  'flan-t5-small learns to write each of three styles',
  { timeout: 900_000 },
  async ({ skip }) => {
    const corpus = toyCorpus({ styles: ['plain', 'grand', 'curt'] });
    const settings = { steps: 60, batchSize: 12 };
    const run = await train({ corpus, preset: 'writer', settings, frames: 0 }).catch(
      skipWithoutHub(skip),
    );
    const source = ['So the king sees gold.'];
    expect(await run.rewrite(source, { to: 'grand' })).toEqual([
      'Verily the king sees gold, forsooth.',
    ]);
    expect(await run.rewrite(source, { to: 'curt' })).toEqual(['Oi the king sees gold!']);
    await run.dispose();
  },
);

test('of its drafts it takes one that keeps the names', async () => {
  const corpus = toyCorpus();
  const sources = corpus.sentences
    .filter(({ split, style }) => split !== 'train' && style === 0)
    .map(({ text }) => text.replace(/king|dog|sister|man|bird|friend/, (who) => who.toUpperCase()));
  async function slipsAt(keepPull) {
    const rewrites = await into(await trained({ keepPull, beam: 8 }), 1, ...sources);
    return rewrites.filter((text, i) => slipsOf(sources[i], text).length > 0).length;
  }
  expect(await slipsAt(8)).toBeLessThan(await slipsAt(0));
  expect(resolveSettings(corpus, 'writer', {}).keepPull).toBe(8);
  const denials = corpus.sentences.map((one) => ({ ...one, text: one.text.replace('So', 'Not') }));
  expect(resolveSettings({ ...corpus, sentences: denials }, 'writer', {}).keepPull).toBe(0);
});

test('without pairs it puts back the words of the wanted style', async () => {
  const run = await trained({ corpus: toyCorpus({ paired: false }), hiddenShare: 0.25 });
  expect((await into(run, 1, 'So the king sees gold.'))[0]).toMatch(/Verily|forsooth/);
  expect((await into(run, 0, 'Verily the king sees gold, forsooth.'))[0]).not.toMatch(
    /Verily|forsooth/,
  );
});

test.each([
  ['Only T5 can be used', { files: filesOf(TINY_BERT) }],
  ['feed_forward_proj is "gated-silu"', { files: withConfig({ feed_forward_proj: 'gated-silu' }) }],
  ['its weights alone', { files: withConfig({ d_model: 4096, d_ff: 40_960 }) }],
  ['lacks the weight encoder.block.2', { files: withConfig({ num_layers: 3 }) }],
  ['cannot spell', { corpus: greek, files: { ...FILES, 'model.safetensors': null } }],
  ['reads only the Latin alphabet', { corpus: greek, files: {}, baseModel: FLAN_T5_SMALL }],
  ['"plain" has no training sentence', { corpus: endless }],
  ['has no training sentence of at most 2', { maxLength: 2 }],
])('it refuses, and leaves nothing behind: %s', async (cause, options) => {
  const before = tf.memory().numTensors;
  const error = await open(options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(cause);
  expect(tf.memory().numTensors).toBe(before);
});

test('it is recommended for a small paired corpus that it can read, and for no other', async () => {
  expect(recommendationFor(toyCorpus())).toMatchObject({ preset: 'writer' });
  const polish = toyCorpus();
  for (const own of polish.sentences) own.text = own.text.replaceAll('e', 'ę');
  const others = [greek, polish, toyCorpus({ paired: false }), await loadBuiltInCorpus()];
  expect(others.map(recommendationFor)).toEqual([null, null, null, null]);
});
