import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { ofSpace } from '../../scripts/reproduce/columns.ts';
import { isCurrent, keepOutcome, readOutcomes } from '../../scripts/reproduce/outcomes.ts';
import { perform } from '../../scripts/reproduce/perform.ts';
import { EXPERIMENTS, STUDIES } from '../../scripts/reproduce/studies.ts';
import { fillTables } from '../../scripts/reproduce/tables.ts';
import { TINY, toyCorpus } from '../support/toy-corpus.ts';

vi.mock('../../src/support/node/terminal.ts', () => ({
  tell() {},
  showProgress() {},
  showStatus() {},
}));

const folder = mkdtempSync(join(tmpdir(), 'unbraid-'));
afterAll(() => rmSync(folder, { recursive: true }));

const toy = { name: 'toy', preset: 'adnet', changes: { ...TINY, steps: 12 }, seeds: [1, 2] };
const place = { runs: folder, backend: 'wasm', threads: 1 };

test('an experiment is resumed, stored without its text, and written into its table', async () => {
  const corpus = toyCorpus();
  expect((await perform({ ...toy, until: 5 }, 1, corpus, place)).steps).toBe(5);
  const outcome = await perform(toy, 1, corpus, place);
  expect(outcome).toEqual(await perform(toy, 1, corpus, { ...place, fresh: true }));
  expect(outcome.report).toMatchObject({
    step: 12,
    split: 'test',
    rewriting: { examples: [], rewrites: [] },
  });

  const changed = { ...toy, changes: { ...toy.changes, learningRate: 0.1 } };
  await expect(perform(changed, 1, corpus, place)).rejects.toThrow('trained with other settings');

  await keepOutcome(folder, 'toy', outcome);
  await keepOutcome(folder, 'toy', outcome);
  const [stored] = readOutcomes(folder, toy);
  expect(stored.timesScored).toBe(2);
  expect([isCurrent(stored, toy), isCurrent(stored, changed)]).toEqual([true, false]);

  const table = {
    name: 'toy',
    columns: [ofSpace('style', 'linearProbe')],
    rows: [{ label: 'Toy', experiment: 'toy' }],
  };
  const fill = (text, experiment) =>
    fillTables(text, [{ experiments: [experiment], tables: [table] }], () => [stored]);
  const page = fill('Before.\n<!-- toy -->old<!-- end -->\nAfter.', toy);
  const figure = outcome.report.scores.style.linearProbe.value.toFixed(3);
  expect(page).toMatch(
    RegExp(`^Before[^]*seed 1 \\| 12 \\| \\S+ → ${figure} ±.*\n.*seed 2 \\| not run[^]*After`),
  );
  expect(fill(page, toy)).toBe(page);
  expect(fill(page, changed)).toContain('12 (earlier settings)');
});

test('a claim is decided by a paired bootstrap, or without resamples by intervals that lie apart', () => {
  const outcome = (value, sentences) => ({
    seed: 1,
    report: {
      scores: { style: { mrr: { value, low: value - 0.1, high: value + 0.1 } } },
      sentences: { scored: 3 },
      resamples: [
        {
          of: 'style',
          sentences,
          scores: { mrr: { value, draws: [value - 0.1, value, value + 0.11 * value] } },
        },
      ],
    },
  });
  const claim = { text: 'It helps', column: ofSpace('style', 'mrr'), higher: 'a', lower: 'b' };
  const verdict = (a, b) =>
    /It helps \| (.*?) \|/.exec(
      fillTables('', [{ experiments: [], tables: [], claims: [claim] }], (name) => [
        name === 'a' ? a : b,
      ]),
    )[1];
  expect(verdict(outcome(0.55, 'same'), outcome(0.5, 'same'))).toBe('holds');
  expect(verdict(outcome(0.55, 'these'), outcome(0.5, 'others'))).toBe('**not shown**');
  expect(verdict(outcome(0.2, 'these'), outcome(0.5, 'others'))).toBe('**the reverse holds**');
});

test('the published tables are the stored results, which name no path', () => {
  const stored = (name) =>
    readOutcomes(
      'docs/results',
      EXPERIMENTS.find((own) => own.name === name),
    );
  const page = readFileSync('docs/results.md', 'utf8');
  const unaligned = (text) => text.replace(/ +/g, ' ').replace(/-{3,}/g, '---');
  expect(unaligned(page)).toBe(unaligned(fillTables(page, STUDIES, stored)));
  for (const file of readdirSync('docs/results').filter((name) => name.endsWith('.json'))) {
    expect(readFileSync(join('docs/results', file), 'utf8')).not.toMatch(/"(\/|\.\.|[A-Z]:\\)/);
  }
});

test('a missing corpus is named, and does not stop the other experiments', () => {
  const places = ['--corpora', '--runs', '--docs'].flatMap((flag) => [flag, folder]);
  const args = ['scripts/reproduce/main.ts', ...places, 'headlines-adnet', 'yelp-unpaired'];
  const { status, stderr } = spawnSync(process.execPath, ['--import', 'tsx', ...args]);
  expect(status).toBe(1);
  expect(`${stderr}`).toMatch(
    /q_test\.txt: there is no such file[^]*yelp-unpaired, seed 1: not run/,
  );
  expect(readFileSync(join(folder, 'results.md'), 'utf8')).toContain('not run');
});
