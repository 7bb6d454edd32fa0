/** What the classroom preset writes, read from the recorded example's weights. */
import { afterAll, expect, test } from 'vitest';
import { loadBuiltInCorpus } from '../../src/corpus/built-in.ts';
import { sentencesIn } from '../../src/corpus/corpus.ts';
import { openRun } from '../../src/index.ts';
import { PRONOUN_EXAMPLES } from '../../src/ui/train/mixer/mix.ts';

const run = await openRun('public/example.unbraid', { backend: 'wasm', threads: 1 });
afterAll(() => run.dispose());
const heldOut = sentencesIn(await loadBuiltInCorpus(), 'valid').map(({ text }) => text);

const SOURCES = ['You have my word.', 'Where will you go?', 'You are right.', 'If you go, I stay.'];

test.each([
  ['thou', /\bthou\b/i, /\b(ye|your?)\b/i],
  ['ye', /\bye\b/i, /\b(thou|thee|thy|thine)\b/i],
])('"you" becomes %s when the example has it', async (pronoun, wanted, other) => {
  const examples = heldOut.filter((text) => wanted.test(text) && !other.test(text)).slice(0, 9);
  const rewrites = [];
  for (const like of [PRONOUN_EXAMPLES[pronoun], ...examples]) {
    rewrites.push(...(await run.rewrite(SOURCES, { like })));
  }
  expect(rewrites.filter((text) => wanted.test(text)).length).toBeGreaterThan(
    0.85 * rewrites.length,
  );
});

test.each([
  ["You aren't my boss.", /\bnot\b/],
  ["You didn't give Maria the 4 books.", /\bnot\b.* Maria .*4 books/],
  ['Tell Mr. Johnson that I am late.', /Mr\. Johnson that I am late/],
  ["Sam's dog ate four cookies.", /Sam's dog .*ate four cookies/],
])('the meaning of "%s" survives', async (source, kept) => {
  const [rewrite] = await run.rewrite([source], { to: 'early' });
  expect(rewrite).toMatch(kept);
});
