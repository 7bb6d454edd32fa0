/** The view inside a rewrite, held to the decoding that it describes. */
import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { startBackend } from '../../src/compute/backend.ts';
import { explain } from '../../src/engine/explain.ts';
import { Learner } from '../../src/engine/learner.ts';
import { rewrite } from '../../src/engine/rewrite.ts';
import { resolveSettings } from '../../src/methods/presets.ts';
import { sum } from '../../src/support/arrays.ts';
import { filesOf, resourcesOf, TINY_T5 } from '../pretrained/support.ts';
import { TINY, toyCorpus } from '../support/toy-corpus.ts';

const SOURCE = 'So the king sees Zoë.';
const [PLAIN, GRAND] = [0, 1].map((style) => ({ kind: 'style', style }));
const WRITER = { baseModel: 'tiny', batchSize: 16, learningRate: 1e-2, beam: 1 };
const WHOLE = { part: 0, prefix: [] };
const idsOf = ({ moments }) => moments.map(({ chosen }) => chosen.id);

async function trained(preset, changes) {
  await startBackend('wasm', { threads: 1 });
  const corpus = toyCorpus({ paired: preset !== 'unpaired' });
  const settings = resolveSettings(corpus, preset, { steps: 80, ...changes });
  const resources = resourcesOf(filesOf(TINY_T5));
  const run = await Learner.open({
    settings,
    styles: corpus.styles,
    corpus,
    resources,
    checkpoint: null,
  });
  while (!run.finished) run.takeStep();
  return run;
}

describe.each([
  ['classroom', { ...TINY, keepPull: 0 }, { attends: true, copies: true }],
  ['unpaired', TINY, { attends: true, copies: true }],
  ['adnet', TINY, { attends: false, copies: false }],
  ['writer', WRITER, { attends: true, copies: false }],
])('%s', (preset, changes, { attends, copies }) => {
  let run;
  beforeAll(async () => (run = await trained(preset, changes)));

  test('it is of the rewrite that the mixer shows, wherever the slider stands', async () => {
    const before = tf.memory().numTensors;
    for (const target of [PLAIN, { kind: 'blend', weights: [0.4, 0.6] }, GRAND]) {
      const { rewrite: text, moments, read } = await explain(run, SOURCE, target, WHOLE);
      expect([text]).toEqual(await rewrite(run, [SOURCE], target));
      for (const { chosen, alternatives, attention, copied } of moments) {
        const others = alternatives.map(({ probability }) => probability);
        expect(others).toEqual(others.toSorted((a, b) => b - a).slice(0, 5));
        expect(others).toHaveLength(5);
        expect(sum([chosen.probability, ...others])).toBeLessThan(1.0001);
        // The end may be the length limit's doing.
        if (run.settings.beam === 1 && chosen.text !== '∎')
          expect(chosen.probability).toBeGreaterThanOrEqual(others[0]);
        expect(attention?.length).toBe(attends ? read.length : undefined);
        expect(sum(attention ?? [1])).toBeCloseTo(1, 4);
        expect(copied !== null && copied >= 0 && copied < 1.0001).toBe(copies);
      }
    }
    expect(tf.memory().numTensors).toBe(before);
  });

  test('every part of a long text can be looked into, and together they are its rewrite', async () => {
    const text = `${'So the king sees gold; '.repeat(24)}so a dog finds bread.`;
    const { parts } = await explain(run, text, GRAND, WHOLE);
    expect(parts.length).toBeGreaterThan(1);
    expect(parts.join(' ')).toBe(text);
    const written = [];
    for (const part of parts.keys()) {
      written.push((await explain(run, text, GRAND, { part, prefix: [] })).rewrite);
    }
    const [whole] = await rewrite(run, [text], GRAND);
    // A part that is shown alone may start with a capital.
    expect(written.join(' ').toLowerCase()).toBe(whole.toLowerCase());
  });

  test('an alternative is written in its place, with the probability that it was offered at', async () => {
    const own = await explain(run, SOURCE, GRAND, WHOLE);
    for (const other of own.moments[1].alternatives) {
      const forced = await explain(run, SOURCE, GRAND, {
        part: 0,
        prefix: [idsOf(own)[0], other.id],
      });
      expect(forced.moments[1].chosen).toEqual({
        ...other,
        probability: expect.closeTo(other.probability, 5),
      });
      expect(idsOf(forced)).not.toEqual(idsOf(own));
    }
  });
});

test('a word that it has never seen is copied from where it looked, and style words carry the style', async () => {
  const run = await trained('classroom', { ...TINY, steps: 200 });
  const { moments, read, carriers } = await explain(
    run,
    'Verily the king sees Zoë, forsooth.',
    PLAIN,
    WHOLE,
  );
  const { attention, copied } = moments.find(({ chosen }) => chosen.text === 'Zoë');
  expect(copied).toBeCloseTo(1, 4);
  expect(read[attention.indexOf(Math.max(...attention))].text).toBe('Zoë');
  const [heaviest] = carriers.toSorted((a, b) => b.distance - a.distance);
  expect(['Verily', ',', 'forsooth']).toContain(heaviest.text);
});
