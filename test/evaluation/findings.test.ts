import { expect, test } from 'vitest';
import { diagnoseFrame, diagnoseSpaces } from '../../src/evaluation/findings.ts';
import { diagnoseLearning } from '../../src/evaluation/learning.ts';
import { diagnoseRewrites } from '../../src/evaluation/report-findings.ts';
import { parseSettings } from '../../src/methods/settings.ts';
import { range } from '../../src/support/arrays.ts';
import { Random } from '../../src/support/random.ts';

const about = (value, chance = 0.5, n = 1000) => ({
  value,
  low: value - 0.03,
  high: value + 0.03,
  n,
  chance,
});

function space({ probe, mlp = probe, mrr, spread = 1, n = 1000 }) {
  return {
    linearProbe: about(probe, 0.5, n),
    mlpProbe: about(mlp, 0.5, n),
    mrr: mrr === null ? null : about(mrr, 0.052),
    spread,
  };
}

function scores({ style = {}, content = {}, adversary = 0.52 } = {}) {
  return {
    style: style && space({ probe: 0.86, mrr: 0.12, ...style }),
    content: space({ probe: 0.55, mrr: 0.97, ...content }),
    adversary: adversary && about(adversary),
  };
}

const kinds = (findings) => findings.map(({ kind }) => kind);

test.each([
  ['a clean split', {}, []],
  [
    'no pairs, style space or adversary',
    { style: null, content: { mrr: null }, adversary: null },
    [],
  ],
  ['a fooled adversary', { content: { probe: 0.79 }, adversary: 0.56 }, ['adversary-fooled']],
  ['style that only an MLP reads', { content: { mlp: 0.7 } }, ['adversary-fooled']],
  [
    'an adversary that sees it too',
    { content: { probe: 0.79 }, adversary: 0.76 },
    ['style-in-content'],
  ],
  [
    'a leak without an adversary',
    { content: { probe: 0.79 }, adversary: null },
    ['style-in-content'],
  ],
  ['a collapse, which explains all else', { content: { spread: 1e-5, mrr: 0.05 } }, ['collapse']],
  ['a style vector that says nothing', { style: { probe: 0.52 } }, ['style-not-learned']],
  ['content in the style vector', { style: { mrr: 0.4 } }, ['content-in-style']],
  ['a content vector that says nothing', { content: { mrr: 0.08 } }, ['content-lost']],
  ['a small sample', { content: { n: 40 } }, ['few-sentences']],
])('%s', (_, changes, wanted) => {
  expect(kinds(diagnoseSpaces(scores(changes), 1))).toEqual(wanted);
});

test('a young run is not blamed for what it has yet to learn', () => {
  const young = scores({ style: { probe: 0.52, mrr: 0.4 }, content: { probe: 0.79 } });
  expect(diagnoseSpaces(young, 0)).toEqual([]);
  expect(kinds(diagnoseSpaces(young, 0.2))).toEqual(['adversary-fooled']);
});

test('style that was removed from the training sentences alone is reported, with its figure', () => {
  const [finding] = diagnoseSpaces(scores(), 1, { style: about(0.86), content: about(0.74) });
  expect(finding.explanation).toMatch(/right 52% .* 74% of the time/);
});

test('a live frame shows a generator that only copies', () => {
  const sample = ['a b.', 'c d.', 'e f.', 'g h.'].map((text, i) => ({ text, style: i % 2 }));
  const run = { settings: parseSettings({ steps: 100 }), styles: ['a', 'b'], sample, losses: [] };
  const frame = (step, texts) => ({
    step,
    scores: scores(),
    rewrites: texts.map((text, sentence) => ({ sentence, text })),
  });
  const copies = ['A b .', 'c d.', 'e f.', 'g h.'];
  expect(kinds(diagnoseFrame(frame(80, copies), run))).toEqual(['only-copies']);
  expect(diagnoseFrame(frame(10, copies), run)).toEqual([]);
  expect(diagnoseFrame(frame(80, copies.with(0, 'x y.')), run)).toEqual([]);
});

test.each([
  ['generated', {}, []],
  ['generated', { unchanged: 0.9 }, ['only-copies']],
  ['generated', { rebuild: 7 }, ['garbled']],
  ['generated', { gain: -0.02 }, []],
  ['generated', { gain: -2 }, ['worse-than-copying']],
  ['generated', { oneWay: -2 }, ['worse-than-copying']],
  ['generated', { kept: 0.7 }, ['meaning-lost']],
  ['generated', { kept: 0.4, humansKept: 0.4 }, []],
  ['retrieved', { unchanged: 0.9, rebuild: 7, gain: -2 }, []],
])('%s rewrites with %j', (kind, changes, wanted) => {
  const {
    unchanged = 0.2,
    rebuild = 95,
    gain = 2,
    oneWay = gain,
    kept = 0.95,
    humansKept = 0.95,
  } = changes;
  const gaining = (bleu) => ({
    model: {
      bleu: about(40 + bleu),
      unchanged: about(unchanged),
      wordOverlap: about(0.8),
      meaningKept: about(kept),
    },
    copying: { bleu: about(40) },
    human: { meaningKept: about(humansKept), wordOverlap: about(0.4) },
    gain: { bleu: about(bleu) },
  });
  const report = {
    kind,
    rebuild: { bleu: about(rebuild) },
    overall: gaining(gain),
    directions: [gaining(oneWay)],
  };
  expect(kinds(diagnoseRewrites(report))).toEqual(wanted);
});

test.each([
  ['flat', () => 2, 'learned-nothing'],
  ['falling slowly', (step) => 2 - step / 150, undefined],
  ['rising', (step) => Math.min(6, 1 + step), 'loss-rose'],
])('a noisy loss that is %s', (_, course, wanted) => {
  const found = range(50).map((seed) => {
    const random = new Random(seed);
    // The critics learn whatever the encoder does.
    const history = range(120).map((i) => ({
      step: i + 1,
      losses: {
        reconstruction: course(i + 1) + 0.3 * random.normal(),
        motivation: 1 / (i + 1),
        motivator: 1 / (i + 1),
      },
    }));
    return diagnoseLearning(history, parseSettings({}), false)?.kind;
  });
  expect(found.filter((kind) => kind === wanted).length).toBeGreaterThanOrEqual(49);
});
