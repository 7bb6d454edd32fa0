import { expect, test } from 'vitest';
import { probeAttended } from '../../src/evaluation/attended.ts';
import { chooseGroups, withPartners } from '../../src/evaluation/sample.ts';
import { LIVE_EFFORT } from '../../src/evaluation/space-scores.ts';
import { meanRow, rowOf } from '../../src/support/vectors.ts';
import { filesOf, resourcesOf, TINY_T5 } from '../pretrained/support.ts';
import { openSaved, tinyRun } from '../support/tiny-run.ts';

test('the words that attentive ADNet attends to are those whose mean is its content', async () => {
  const texts = ['Verily the old man keeps a stone, forsooth.', 'So a dog sees gold.'];
  const { model } = await openSaved(await tinyRun({ seesWords: false }));
  const [words, { content }] = [await model.attended(texts), await model.encode(texts)];
  expect(words.map(({ rows }) => rows)).toEqual([11, 7]);
  words.forEach((own, row) =>
    expect([...meanRow(own)]).toEqual([...rowOf(content, row)].map((x) => expect.closeTo(x, 5))),
  );
});

test("the writer's pieces give their style away before any training", async () => {
  const resources = resourcesOf(filesOf(TINY_T5));
  const state = await tinyRun({ preset: 'writer', baseModel: 'tiny', resources });
  const { model } = await openSaved(state, resources);
  const [fitting, heldOut] = ['train', 'valid'].map((split) =>
    withPartners(chooseGroups(state.corpus, split, 100)),
  );
  const { linearProbe } = await probeAttended(
    model,
    { styleCount: 2, fitting, heldOut },
    LIVE_EFFORT.mlp,
    {},
  );
  expect(linearProbe.value).toBeGreaterThan(0.9);
  expect(await model.sentencesUsed()).toBe(384);
});
