/** Greedy writing that runs ahead on guesses says what word-by-word writing does, in few reads. */
import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test, vi } from 'vitest';
import { startBackend } from '../../src/compute/backend.ts';
import { loadBuiltInCorpus } from '../../src/corpus/built-in.ts';
import { sentencesIn } from '../../src/corpus/corpus.ts';
import { rewrite } from '../../src/engine/rewrite.ts';
import { beamSearch } from '../../src/models/recurrent/beam-search.ts';
import { chunked, range } from '../../src/support/arrays.ts';
import { END, FIRST_WORD } from '../../src/text/vocabulary.ts';
import { openSaved, tinyRun } from '../support/tiny-run.ts';

const guessed = vi.hoisted(() => ({ times: 0 }));
vi.mock('../../src/methods/attentive/guesses.ts', async (original) => {
  const { guesser } = await original();
  return { guesser: (...given) => (guessed.times++, guesser(...given)) };
});

beforeAll(() => startBackend('wasm', { threads: 1 }));

test('a few sentences are written as they are among many, in a read or two', async () => {
  const whole = await loadBuiltInCorpus();
  const corpus = { ...whole, sentences: whole.sentences.filter(({ group }) => group % 7 === 0) };
  // Half trained, it leans on every cue, and repeats and skips words.
  const run = await openSaved(await tinyRun({ corpus, vocabularySize: 200, learningRate: 0.02 }));
  while (run.step < 15) run.takeStep();
  const texts = sentencesIn(corpus, 'train')
    .slice(0, 40)
    .map(({ text }) => text);
  const say = (some) => rewrite(run, some, { kind: 'style', style: 1 }, 1);

  const expected = await say(texts);
  expect(guessed.times).toBe(0);
  const { numTensors } = tf.memory();
  expect((await Promise.all(chunked(texts, 8).map(say))).flat()).toEqual(expected);
  expect(guessed.times).toBeGreaterThanOrEqual(5);
  expect(guessed.times).toBeLessThanOrEqual(10);
  expect(tf.memory().numTensors).toBe(numTensors);
});

test('after a wrong guess the search goes on from the word that it chose', async () => {
  // The state is the sum of the words so far. The right word is one above it, and each second guess is out.
  const step = vi.fn((initial, [draft]) => {
    let [state, newest] = [initial, draft.at(-1) ?? FIRST_WORD];
    return range(3).map((ahead) => {
      state = tf.add(state, newest);
      newest = state.dataSync()[0] + (ahead === 1 ? 7 : 1);
      return { state, reading: tf.add(state, 1), guess: tf.tensor([[newest]]) };
    });
  });
  const choices = ([word]) => new Map([[word > 60 ? END : word, 1]]);
  const start = () => ({ held: [], initial: tf.zeros([1, 1]), step, choices });
  const [[{ ids }]] = await beamSearch(start, [9], { beam: 1, wordReward: 0, charge: () => 0 });
  expect(ids).toEqual([1, 2, 4, 8].map((times) => times * (FIRST_WORD + 1)));
  expect(step).toHaveBeenCalledTimes(3);
});
