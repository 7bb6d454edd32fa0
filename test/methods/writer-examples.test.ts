/** How an example sentence gets its say in the writer's choice of words. */
import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { startBackend } from '../../src/compute/backend.ts';
import { Learner } from '../../src/engine/learner.ts';
import { explain } from '../../src/engine/explain.ts';
import { rewrite } from '../../src/engine/rewrite.ts';
import { resolveSettings } from '../../src/methods/presets.ts';
import { offAxes } from '../../src/methods/writer/off-axes.ts';
import { filesOf, largestGap, resourcesOf, TINY_T5 } from '../pretrained/support.ts';
import { toyCorpus } from '../support/toy-corpus.ts';

beforeAll(() => startBackend('wasm', { threads: 1 }));

// prettier-ignore
test.each([
  ['two styles', [[1, 1, 1], [3, 3, 1]], [1, -1, 4]],
  ['three styles', [[1, 1, 1], [3, 3, 1], [0, 7, 1]], [0, 0, 4]],
  ['three styles in a line', [[1, 1, 1], [3, 3, 1], [2, 2, 1]], [1, -1, 4]],
  ['styles that have not yet parted', [[1, 1, 1], [1, 1, 1]], [3, 1, 4]],
])('of a vector, what no blend of %s reaches is left', async (_, styles, rest) => {
  const blend = styles[0].map((value, i) => 1.5 * styles[1][i] - 0.5 * value);
  const found = offAxes(tf.tensor([[4, 2, 5], blend, ...styles]), tf.tensor(styles));
  const expected = [rest, ...[blend, ...styles].map(() => [0, 0, 0])];
  expect(largestGap(await found.data(), expected.flat())).toBeLessThan(1e-4);
});

test('the example settles a word that the source leaves open', async () => {
  const toy = toyCorpus();
  const oaths = ['Verily', 'Oi'];
  const corpus = {
    ...toy,
    sentences: toy.sentences.map((one) => ({
      ...one,
      text: one.text.replace('Verily', oaths[(one.group >> 1) % 2]),
    })),
  };
  const small = { baseModel: 'tiny', adapterRank: 8, batchSize: 16, maxLength: 12 };
  const settings = resolveSettings(corpus, 'writer', { ...small, learningRate: 1e-2, steps: 400 });
  const resources = resourcesOf(filesOf(TINY_T5));
  const { styles } = corpus;
  const run = await Learner.open({ settings, styles, corpus, resources, checkpoint: null });
  while (!run.finished) run.takeStep();

  const held = corpus.sentences.filter(({ split, style }) => split === 'test' && style === 0);
  const sources = held.map(({ text }) => text);
  for (const oath of oaths) {
    const like = { kind: 'sentence', text: `${oath} a dog keeps gold, forsooth.` };
    const rewrites = await rewrite(run, sources, like);
    expect(rewrites.filter((text) => text.startsWith(oath)).length).toBeGreaterThan(
      0.8 * held.length,
    );
    const { rewrite: explained } = await explain(run, sources[0], like, { part: 0, prefix: [] });
    expect(explained).toBe(rewrites[0]);
  }
}, 120_000);
