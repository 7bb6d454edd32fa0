import { expect, test } from 'vitest';
import { diagnoseFrame, diagnoseRewrites, diagnoseSpaces } from '../../src/evaluation/findings.ts';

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
  const [finding] = diagnoseSpaces(scores(), 1, space({ probe: 0.74, mrr: null }));
  expect(finding.explanation).toMatch(/right 52% .* 74% of the time/);
});

test('a live frame shows a generator that only copies', () => {
  const sample = ['a b.', 'c d.', 'e f.', 'g h.'].map((text) => ({ text }));
  const frame = (step, texts) => ({
    step,
    scores: scores(),
    rewrites: texts.map((text, sentence) => ({ sentence, text })),
  });
  const copies = ['A b .', 'c d.', 'e f.', 'g h.'];
  expect(kinds(diagnoseFrame(frame(80, copies), sample, 100))).toEqual(['only-copies']);
  expect(diagnoseFrame(frame(10, copies), sample, 100)).toEqual([]);
  expect(diagnoseFrame(frame(80, copies.with(0, 'x y.')), sample, 100)).toEqual([]);
});

test.each([
  ['generated', 0.2, 95, []],
  ['generated', 0.9, 99, ['only-copies']],
  ['generated', 0, 7, ['garbled']],
  ['retrieved', 0.9, 7, []],
])('%s rewrites, %d unchanged, rebuild BLEU %d', (kind, unchanged, bleu, wanted) => {
  const model = { unchanged: about(unchanged), wordOverlap: about(0.8) };
  const report = { kind, rebuild: { bleu: about(bleu) }, overall: { model } };
  expect(kinds(diagnoseRewrites(report))).toEqual(wanted);
});
