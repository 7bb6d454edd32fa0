/** What release 1.0.0 stored. Every later release must pass these tests with the same fixtures. */
import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { afterEach, expect, test } from 'vitest';
import { loadBuiltInCorpus } from '../../src/corpus/built-in.ts';
import { StorageService } from '../../src/studio/storage/service.ts';
import { PRESETS, resolveSettings } from '../../src/methods/presets.ts';
import { SETTING_KEYS } from '../../src/methods/settings.ts';
import { ADDED_SETTINGS } from '../../src/storage/added-settings.ts';
import { Connection } from '../../src/storage/database.ts';
import { readLink } from '../../src/storage/link.ts';
import { readRunFile } from '../../src/storage/run-file.ts';
import { corpusId } from '../../src/storage/corpus-id.ts';
import { train } from '../../src/engine/loop.ts';
import { filesOf, largestGap, resourcesOf, TINY_BERT } from '../pretrained/support.ts';
import { restoreDatabase } from '../support/database-dump.ts';
import { withEdited } from '../support/spoil.ts';
import { openSaved } from '../support/tiny-run.ts';

const fixture = (name) => readFileSync(new URL(`../fixtures/version-1/${name}`, import.meta.url));
const expected = JSON.parse(fixture('expected.json'));
const link = String(fixture('link.txt')).trim();

test.each(Object.entries(expected.vectors))(
  '%s encodes as it did, and resumes',
  async (name, vector) => {
    const saved = readRunFile(fixture(name), name);
    expect(saved.history.frames.map(({ step }) => step)).toEqual([5]);
    const run = await openSaved(saved, resourcesOf(filesOf(TINY_BERT)));
    const { style, content } = await run.model.encode([expected.sentence]);
    expect(largestGap([...(style?.data ?? []), ...content.data], vector)).toBeLessThan(1e-4);

    const saves = [];
    const save = async (checkpoint) => saves.push(checkpoint);
    await train(run, { caughtUp: async () => {}, onLosses() {}, afterStep() {}, save });
    expect(saves.at(-1).step).toBe(10);
    expect(saves.at(-1).method.weights).not.toEqual(saved.checkpoint.method.weights);
  },
);

test('the database holds the same run as the file', async () => {
  await restoreDatabase(String(fixture('database.json')));
  const storage = new StorageService(new Connection());
  const [{ record }] = (await storage.list()).runs;
  expect({
    record,
    checkpoint: (await storage.loadCheckpoint(record.id)).checkpoint,
    history: await storage.loadHistory(record.id),
    corpus: await storage.loadCorpus(record.corpus.id),
  }).toEqual(readRunFile(fixture('classroom.unbraid'), 'file'));
});

test('the link gives the settings that it gave, on the corpus that it meant', async () => {
  const { preset, changes, ...request } = readLink(link);
  expect({ preset, changes, ...request }).toMatchObject(expected.request);
  const corpus = await loadBuiltInCorpus();
  expect(resolveSettings(corpus, preset, changes)).toMatchObject(expected.request.changes);
  expect(corpusId(corpus)).toBe(expected.builtInCorpus);
  expect(Object.keys(PRESETS)).toEqual(expect.arrayContaining(expected.presets));
});

test('each setting either was in version 1 or is listed in ADDED_SETTINGS', () => {
  const manifest = JSON.parse(strFromU8(unzipSync(fixture('classroom.unbraid'))['manifest.json']));
  const known = [manifest.run.settings, ADDED_SETTINGS].flatMap(Object.keys);
  expect(SETTING_KEYS.toSorted()).toEqual(known.toSorted());
});

afterEach(() => delete ADDED_SETTINGS.clip);

test('a run or link from before a setting gets its listed value, and not its default', () => {
  ADDED_SETTINGS.clip = 0.125;
  const older = withEdited(
    fixture('adnet.unbraid'),
    'manifest.json',
    (m) => delete m.run.settings.clip,
  );
  expect(readRunFile(older, 'run').record.settings.clip).toBe(0.125);
  const olderLink = link.replace(/&clip=[^&]+/, '').replace(/\d+$/, (count) => count - 1);
  expect(readLink(olderLink).changes.clip).toBe(0.125);
  expect(readLink(link).changes.clip).toBe(expected.request.changes.clip);
});
