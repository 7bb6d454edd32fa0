import { expect, test } from 'vitest';
import { readCorpus } from '../../src/corpus/read.ts';
import { whyUntrainable } from '../../src/corpus/trainable.ts';
import { newRun } from '../../src/engine/state.ts';
import { train } from '../../src/index.ts';
import { toyCorpus } from '../support/toy-corpus.ts';
import { csv, pairsOf } from './pairs.ts';

async function corpusOf(rows, corrections = {}) {
  const bytes = Buffer.from(csv([['formal', 'casual'], ...pairsOf(rows)]));
  return (await readCorpus([{ path: 'few.csv', bytes }], corrections)).corpus;
}

test('five pairs are refused before a run is made, with the number that will do', async () => {
  const corpus = await corpusOf(5);
  const words = /at least 10 different sentences of each style; "formal" has 5/;
  expect(whyUntrainable(corpus)).toMatch(words);
  await expect(train({ corpus, steps: 1, backend: 'wasm' })).rejects.toThrow(words);
});

test.each(['lines', 'none'])('ten of each style do train, with pairing "%s"', async (pairing) => {
  const corpus = await corpusOf(10, { pairing });
  const steps = [];
  const run = await train({
    corpus,
    steps: 1,
    backend: 'wasm',
    settings: { hiddenSize: 8 },
    onFrame: ({ step }) => steps.push(step),
  });
  await run.dispose();
  expect(steps).toEqual([0, 1]);
});

test('a large corpus without a valid split is told to make one', async () => {
  expect(whyUntrainable(await corpusOf(50, { splitting: 'named' }))).toContain('split afresh');
});

test('a style with no training sentence stops only a model that writes', async () => {
  const toy = toyCorpus();
  const rare = { text: 'Ahoy there.', style: 2, group: null, split: 'test' };
  const corpus = { ...toy, styles: [...toy.styles, 'rare'], sentences: [...toy.sentences, rare] };
  await expect(newRun({}, corpus)).rejects.toThrow('"rare" has no training sentence');
  const { record } = await newRun({ changes: { method: 'split-encoder' } }, corpus);
  expect(record.settings.method).toBe('split-encoder');
});
