import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, expect, test, vi } from 'vitest';
import figures from '../../docs/results/figures.json' with { type: 'json' };
import { ofSpace } from '../../scripts/reproduce/columns.ts';
import { FIGURES } from '../../scripts/reproduce/experiments/figures.ts';
import { clusters, contentHasNoStyle, judgeFigures } from '../../scripts/reproduce/figures.ts';
import { mapPlot } from '../../scripts/reproduce/map-plot.ts';
import { isCurrent, keepOutcome, readOutcomes } from '../../scripts/reproduce/outcomes.ts';
import { perform, runFileOf } from '../../scripts/reproduce/perform.ts';
import { keepRecording, recordingIn } from '../../scripts/reproduce/recordings.ts';
import { EXPERIMENTS, STUDIES } from '../../scripts/reproduce/studies.ts';
import { fillTables } from '../../scripts/reproduce/tables.ts';
import { loadRun } from '../../src/engine/on-disk.ts';
import { openRun } from '../../src/index.ts';
import { readRecording } from '../../src/storage/recording.ts';
import { largestGap } from '../pretrained/support.ts';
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

test('example sentences are rewritten as the library would, and stay text in their tables', async () => {
  const corpus = toyCorpus();
  const [plain, grand] = ['So a | dog sees *gold*.', 'Verily the king hides wine, forsooth.'];
  const examples = [[plain, grand].map((text, i) => ({ text, style: corpus.styles[i] }))];
  const changes = { ...TINY, steps: 120, learningRate: 0.02 };
  const shown = { name: 'shown', preset: 'adnet', changes, evaluation: null, examples };
  const outcome = await perform(shown, 1, corpus, place);
  const run = await openRun(runFileOf(shown, 1, place), { backend: 'wasm' });
  const [[rebuilt], [moved], [swapped]] = [
    await run.rewrite([grand], { like: grand }),
    await run.rewrite([grand], { to: corpus.styles[0] }),
    await run.rewrite([grand], { like: plain }),
  ];
  await run.dispose();
  expect(moved).not.toBe(rebuilt);
  expect(outcome.examples[1]).toEqual({ source: grand, rebuilt, moved, example: plain, swapped });

  const tables = { name: 'toy', runs: [{ label: 'Toy', experiment: 'shown' }] };
  const page = fillTables('', [{ experiments: [], tables: [], examples: [tables] }], () => [
    outcome,
  ]);
  expect(page).toContain(`| ${grand} | ${rebuilt} | ${moved} |`);
  expect(page).toContain(String.raw`| ${grand} | So a \| dog sees \*gold\*. | ${swapped} |`);
});

test('a recording holds evenly spaced frames, and neither words nor weights', async () => {
  const corpus = toyCorpus();
  const recorded = { ...toy, name: 'recorded', recordedFrames: 3, evaluation: null };
  const runFile = runFileOf(recorded, 1, place);
  const record = async () => {
    await keepRecording(folder, recorded, runFile);
    return readFileSync(recordingIn(folder, 'recorded', 1));
  };
  await perform({ ...recorded, until: 5 }, 1, corpus, place);
  await perform(recorded, 1, corpus, place);
  const bytes = await record();
  const { history, checkpoint } = readRecording(bytes);
  expect(history.frames.map(({ step }) => step)).toEqual([0, 4, 8, 12]);
  expect(checkpoint).toBeNull();
  expect(strFromU8(unzipSync(bytes).json)).not.toMatch(/verily|forsooth|sister/i);

  const own = (await loadRun(runFile)).history.frames.at(-1);
  expect(history.frames.at(-1).scores).toEqual(own.scores);
  const { positions } = history.frames.at(-1).maps.style;
  expect(largestGap(positions, own.maps.style.positions)).toBeLessThan(1e-3);
  expect(await record()).toEqual(bytes);

  await perform({ ...recorded, recordedFrames: 2 }, 1, corpus, { ...place, fresh: true });
  await expect(record()).rejects.toThrow('without the frames');
});

test('a published map has the last frame’s points, in their styles’ colours and at one scale', async () => {
  const mapped = { ...toy, name: 'mapped', recordedFrames: 2, evaluation: null };
  const plot = () => mapPlot([{ label: 'Toy', experiment: 'mapped' }], folder);
  expect(plot()).toBeNull();
  await perform(mapped, 1, toyCorpus(), place);
  await keepRecording(folder, mapped, runFileOf(mapped, 1, place));

  const { frames, sample } = (await loadRun(runFileOf(mapped, 1, place))).history;
  const [style, , content] = plot().split('<g ').slice(1);
  for (const [space, panel] of Object.entries({ style, content })) {
    const dots = [...panel.matchAll(/cx="(\d+)" cy="(\d+)" r="2" fill="(#\w+)"/g)];
    const drawn = dots.flatMap(([, x, y]) => [x - 150, 150 - y]);
    const { positions } = frames.at(-1).maps[space];
    const scale = Math.max(...drawn.map(Math.abs)) / Math.max(...positions.map(Math.abs));
    expect(drawn).toHaveLength(positions.length);
    expect(
      largestGap(
        drawn,
        [...positions].map((value) => scale * value),
      ),
    ).toBeLessThan(1);
    const colours = dots.map((dot) => dot[3]);
    const firstOfStyle = sample.map((own) => sample.findIndex((one) => one.style === own.style));
    expect(colours.map((colour) => colours.indexOf(colour))).toEqual(firstOfStyle);
  }
});

test('a figure is reproduced only as far as its claims hold, and needs its recording', () => {
  const around = (value, chance) => ({ value, low: value - 0.02, high: value + 0.02, chance });
  const claims = { parts: (run) => clusters(run, 'style'), clean: contentHasNoStyle };
  const judge = (vMeasure, probe, experiment = 'judged') => {
    const report = {
      scores: { style: { vMeasure: around(vMeasure, 0) } },
      strongestProbe: { content: around(probe, 0.5) },
    };
    const plan = { runs: [{ experiment }], claims };
    return judgeFigures([plan], () => [{ seed: 1, report }], folder).flatMap((figure) => [
      figure.verdict,
      ...figure.claims.map(({ ruling }) => ruling),
    ]);
  };
  writeFileSync(recordingIn(folder, 'judged', 1), '');
  expect(judge(0.3, 0.51)).toEqual(['Reproduced', 'holds', 'holds']);
  expect(judge(0.3, 0.7)).toEqual(['Partly reproduced', 'holds', 'fails']);
  expect(judge(0.11, 0.51)).toEqual(['Not reproduced', 'not shown', 'holds']);
  expect(judge(0.05, 0.51)).toEqual(['Not reproduced', 'fails', 'holds']);
  expect(judge(0.3, 0.51, 'unrecorded')).toEqual([]);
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

test('the published tables and figures are the stored results, which name no path', () => {
  const stored = (name) =>
    readOutcomes(
      'docs/results',
      EXPERIMENTS.find((own) => own.name === name),
    );
  const page = readFileSync('docs/results.md', 'utf8');
  const unaligned = (text) => text.replace(/ +/g, ' ').replace(/-{3,}/g, '---');
  expect(unaligned(page)).toBe(unaligned(fillTables(page, STUDIES, stored)));
  expect(figures).toEqual(judgeFigures(FIGURES, stored, 'docs/results'));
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
