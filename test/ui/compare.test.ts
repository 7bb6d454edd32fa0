import { describe, expect, test } from 'vitest';
import { parseSettings } from '../../src/methods/settings.ts';
import { curveCharts } from '../../src/ui/compare/charts.ts';
import { chartOfMap, shownMaps } from '../../src/ui/compare/shown-maps.ts';
import { differences, finalScores, numeric, readable } from '../../src/ui/compare/tables.ts';
import { curveOf, spreadOf, variantsOf } from '../../src/ui/compare/variants.ts';
import { tableOf } from '../../src/ui/plots/chart.ts';
import { runsInProgress } from '../../src/ui/queue/progress.ts';

let made = 0;

/** `probes` gives the content space's linear probe at each step that has a frame. */
function run(name, changes, probes, more = {}) {
  const frames = Object.entries(probes).map(([step, value]) => ({
    step: Number(step),
    maps: { content: { positions: [value, 0] } },
    scores: { style: null, adversary: null, content: { linearProbe: { value, chance: 0.5 } } },
  }));
  const settings = parseSettings({ steps: 100, ...changes });
  const corpus = { id: 'c', name: 'Corpus', styles: ['plain'] };
  return {
    record: { id: `run ${made++}`, name, settings, corpus, forkedFrom: null, ...more },
    step: frames.at(-1)?.step ?? 0,
    history: { frames, losses: [], sample: [{ text: 'So.', style: 0 }] },
  };
}

test("mean and deviation are those of Python's statistics module", () => {
  const { mean, deviation } = spreadOf([0.57, 0.53, 0.61, 0.5]);
  expect(mean).toBeCloseTo(0.5525, 12);
  expect(deviation).toBeCloseTo(0.04787135538781689, 12);
  expect(spreadOf([0.5]).deviation).toBeNull();
});

describe('final scores', () => {
  const rowsOf = (runs) => readable(finalScores(variantsOf(runs))).rows;

  test('gather the seeds of a variant, and give chance', () => {
    const runs = [
      run('Full, seed 1', { seed: 1 }, { 100: 0.6 }),
      run('Off, seed 1', { seed: 1, pairWeight: 0 }, { 100: 0.9 }),
      run('Full, seed 2', { seed: 2 }, { 100: 0.7 }),
    ];
    expect(rowsOf(runs)).toEqual([
      ['Full', 2, 100, '0.650 ± 0.071'],
      ['Off', 1, 100, '0.900'],
      ['Chance', null, null, '0.500'],
    ]);
    expect(numeric(finalScores(variantsOf(runs))).rows[1]).toEqual(['Off', 1, 100, 0.9, null]);
  });

  test('count a repeated seed once, and never average an unfinished run with a finished one', () => {
    const runs = [
      run('A', { seed: 1 }, { 0: 0.9 }),
      run('A', { seed: 1 }, { 100: 0.6 }),
      run('A', { seed: 1 }, { 100: 0.6 }),
      run('A', { seed: 2 }, { 50: 0.8 }),
      run('A', { seed: 3 }, {}),
    ];
    expect(rowsOf(runs)[0]).toEqual(['A', 1, 100, '0.600']);
  });

  test('keep a fork and another corpus apart from fresh runs with the same settings', () => {
    const runs = [
      run('A', { seed: 1 }, { 100: 0.6 }),
      run('A', { seed: 2 }, { 100: 0.7 }, { forkedFrom: { id: 'x', step: 40 } }),
      run('A', { seed: 3 }, { 100: 0.8 }, { corpus: { id: 'd', name: 'Other' } }),
    ];
    const { columns, rows } = differences(variantsOf(runs));
    expect([columns, ...rows]).toEqual([
      ['Variant', 'Corpus', 'Forked at step'],
      ['A', 'Corpus', null],
      ['A (2)', 'Corpus', 40],
      ['A (3)', 'Other', null],
    ]);
  });
});

test('the recorded example stands alone, and a variant takes the name of most of its runs', () => {
  const runs = [
    run('Example', { seed: 1 }, {}, { recorded: true }),
    run('Classroom', { seed: 1 }, {}),
    run('Full, seed 2', { seed: 2 }, {}),
    run('Full, seed 3', { seed: 3 }, {}),
    run('Mine', { seed: 4 }, {}),
  ];
  expect(variantsOf(runs).map(({ name, ids }) => [name, ids.length])).toEqual([
    ['Example', 1],
    ['Full', 4],
  ]);
});

test('only settings that differ where they are read are listed', () => {
  const { columns, rows } = differences(
    variantsOf([
      run('A', { motivatorWeight: 2, pairWeight: 1 }, {}),
      run('B', { motivatorWeight: 0, pairWeight: 1, seed: 5 }, {}),
      run('C', { method: 'seq2seq', pairWeight: 9 }, {}),
    ]),
  );
  expect(columns).toEqual(['Variant', 'Method', 'Motivator weight']);
  expect(rows.map((row) => row[2])).toEqual([2, 0, null]);
});

test('a curve averages seeds whose frames fall on different steps', () => {
  const [variant] = variantsOf([
    run('A', { seed: 1 }, { 0: 0, 100: 1 }),
    run('A', { seed: 2 }, { 0: 0, 25: 0.75, 100: 0.5 }),
  ]);
  const curve = curveOf(variant, (frame) => frame.scores.content.linearProbe.value);
  expect(curve.map(({ step, mean, n }) => [step, mean, n])).toEqual([
    [0, 0, 2],
    [25, 0.5, 2],
    [100, 0.75, 2],
  ]);
  const { columns, rows } = tableOf(curveCharts([variant])[0].chart);
  expect(columns.join()).toBe(
    'Series,Step,linear probe,Low,High,Seeds measured,Seeds interpolated',
  );
  expect(rows.map((row) => row.slice(-2).join())).toEqual(['2,0', '1,1', '2,0']);
});

test('a map is of the chosen seed and step, or of what its variant has, and says which', () => {
  const variants = variantsOf([
    run('A', { seed: 1 }, { 0: 0.1, 100: 0.2 }),
    run('A', { seed: 2 }, { 0: 0.3, 40: 0.4, 100: 0.5 }),
    run('B', { seed: 1, pairWeight: 0 }, { 0: 0.6, 100: 0.7 }),
  ]);
  const { frames } = shownMaps(variants, { seed: 2, step: 40 });
  const tables = frames.map((frame) => tableOf(chartOfMap(frame, 'content')));
  expect(tables.map(({ title, rows }) => [title, ...rows[0].slice(2)])).toEqual([
    ['A, content space, seed 2, step 40', 0.4, 0, 2, 40],
    ['B, content space, seed 1, step 0', 0.6, 0, 1, 0],
  ]);
});

test("a queue's progress leaves out the runs that are none of its work", () => {
  const earlier = { status: 'finished', savedAt: 5, queuedAt: null };
  const paused = { status: 'paused', savedAt: 6, queuedAt: null };
  const queue = [
    { status: 'finished', savedAt: 20, queuedAt: null },
    { status: 'training', savedAt: 21, queuedAt: 11 },
    { status: 'queued', savedAt: null, queuedAt: 12 },
  ];
  expect(runsInProgress([earlier, paused, ...queue])).toEqual(queue);
  expect(runsInProgress([earlier, paused])).toEqual([paused]);
});
