import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadCorpusFromPaths } from '../../src/cli/corpus-input.ts';
import { reportLines } from '../../src/cli/report-text.ts';
import { sentencesIn } from '../../src/corpus/corpus.ts';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import { Observer } from '../../src/evaluation/observer.ts';
import { diagnoseRewrites } from '../../src/evaluation/report-findings.ts';
import { chooseSample } from '../../src/evaluation/sample.ts';
import { titleOf } from '../../src/evaluation/verdict.ts';
import { chunked, range, sum } from '../../src/support/arrays.ts';
import { rowOf, stackRows } from '../../src/support/vectors.ts';
import oracle from '../fixtures/analysis.json' with { type: 'json' };
import { toyCorpus } from '../support/toy-corpus.ts';
import { partnerWriter, scriptedRun } from './scripted-run.ts';

const SHAKESPEARE = '../shared/corpora/shakespeare';

const score = (run, options, watch) =>
  evaluate(run, { stepZero: false, extraProbes: false, ...options }, watch);
const kinds = ({ findings }) => findings.map(({ kind }) => kind);
const corpus = toyCorpus();

/** Held-out groups of a source and its references, beside the toy corpus's training sentences. */
function withHeldOut(sources, ...references) {
  const heldOut = sources.flatMap((text, i) => {
    const place = { group: 1000 + i, split: 'valid' };
    const own = references.map((texts) => ({
      text: texts[i],
      style: 1,
      reference: true,
      ...place,
    }));
    return [{ text, style: 0, ...place }, ...own];
  });
  return { ...corpus, sentences: [...sentencesIn(corpus, 'train'), ...heldOut] };
}

function withMoreHeldOut(given) {
  const sentences = given.sentences.map((own, i) => (i < 160 ? { ...own, split: 'valid' } : own));
  return { ...given, sentences };
}

test('a perfect split with perfect rewrites gets perfect scores', async () => {
  const report = await score(scriptedRun(corpus, { write: partnerWriter(corpus) }));
  const { style, content } = report.scores;
  expect([style.vMeasure, style.linearProbe, style.mlpProbe, content.mrr]).toMatchObject(
    Array(4).fill({ value: 1, n: 48 }),
  );
  expect([content.linearProbe.value, content.mlpProbe.value]).toEqual([0.5, 0.5]);
  expect(report.rewriting.overall.model.bleu.value).toBe(100);
  expect(report.rewriting.rebuild.bleu.value).toBe(100);
  expect(report.rewriting.overall.copying.bleu.high).toBeLessThan(60);
  expect(kinds(report)).toEqual(['few-sentences']);
});

test('a leak past a blind adversary, and a generator that copies, are both named', async () => {
  const report = await score(scriptedRun(corpus, { leak: 0.5 }), { erasure: true });
  const { content, erasedContent, adversary } = report.scores;
  expect([content.linearProbe.value, adversary.value]).toEqual([1, 0.5]);
  expect(erasedContent.linearProbe.value).toBeLessThan(0.56);
  expect(erasedContent.mrr.value).toBe(1);
  expect(kinds(report)).toEqual(['adversary-fooled', 'few-sentences', 'only-copies']);
  expect(reportLines(report).join('\n')).toContain('Content space after erasure');
});

test('references that miss their style do not hide a leak, and are still found as partners', async () => {
  const sources = sentencesIn(corpus, 'valid').map((own, i) => ({ ...own, group: 1000 + i }));
  const references = sources.map((own) => ({ ...own, text: `${own.text} too`, reference: true }));
  const train = sentencesIn(corpus, 'train');
  // To the model each reference is in its source's style, though the corpus says the other.
  const run = scriptedRun(
    { ...corpus, sentences: [...train, ...sources, ...references] },
    { leak: 0.05 },
  );
  const labelled = references.map((own) => ({ ...own, style: 1 - own.style }));
  run.corpus = { ...corpus, sentences: [...train, ...sources, ...labelled] };
  const { scores, sentences } = await score(run, { rewrites: false, erasure: true });
  expect(scores.content.linearProbe.value).toBeGreaterThan(0.95);
  expect(scores.content).toMatchObject({ linearProbe: { n: 48 }, mrr: { value: 1, n: 96 } });
  expect([scores.erasedContent.mrr.n, sentences.scored]).toEqual([96, 96]);
});

test('the test split is read only on request, and never by a frame', async () => {
  const run = scriptedRun(corpus);
  const read = (split) =>
    sentencesIn(corpus, split).filter(({ text }) => run.seen.has(text)).length;
  await new Observer(run, chooseSample(corpus)).snapshot({});
  expect((await score(run, { target: 'sample', erasure: true })).split).toBe('valid');
  expect([read('valid'), read('test')]).toEqual([48, 0]);
  run.seen.clear();
  await score(run, { split: 'test' });
  expect([read('valid'), read('test')]).toEqual([0, 48]);
});

test('a limit takes whole groups, and a split that is empty is refused', async () => {
  const { sentences, scores } = await score(scriptedRun(corpus), { limit: 21 });
  expect([sentences.heldOut, sentences.scored, scores.content.mrr.n]).toEqual([48, 20, 20]);
  await expect(score(scriptedRun(withHeldOut(['a'], ['b'])), { split: 'test' })).rejects.toThrow(
    'no sentence in its test split',
  );
});

test('measures that need pairs say so on a corpus without them', async () => {
  const report = await score(scriptedRun(toyCorpus({ paired: false })));
  expect(report.scores.content).toMatchObject({ mrr: null, topTenth: null });
  expect(report.rewriting.overall).toMatchObject({ model: { bleu: null }, human: null });
  const text = reportLines(report).join('\n');
  for (const label of ['partner MRR', 'BLEU'])
    expect(text).toMatch(RegExp(`${label} +needs pairs`));
});

test('three styles are scored in all six directions', async () => {
  const three = toyCorpus({ styles: ['plain', 'grand', 'curt'] });
  const report = await score(scriptedRun(three, { write: partnerWriter(three) }));
  expect(report.scores.style.linearProbe).toMatchObject({ value: 1, chance: 1 / 3 });
  expect(report.rewriting.directions.map(({ model }) => model.bleu)).toMatchObject(
    Array(6).fill({ value: 100, n: 12 }),
  );
  expect(reportLines(report).join('\n')).toMatch(/curt to grand +100\.00 /);
});

test.each([
  [{ from: 'curt', to: 'plain' }, ['curt plain 24']],
  [{ from: 'curt' }, ['curt plain 12', 'curt grand 12']],
  [{ to: 'plain' }, ['grand plain 24', 'curt plain 24']],
])('%j rewrites only those', async (options, wanted) => {
  const three = toyCorpus({ styles: ['plain', 'grand', 'curt'] });
  const run = scriptedRun(three, { write: partnerWriter(three) });
  const { directions, rebuild } = (await score(run, { ...options, rebuild: false })).rewriting;
  expect(directions.map(({ from, to, model }) => `${from} ${to} ${model.bleu.n}`)).toEqual(wanted);
  expect(rebuild).toBeNull();
});

test('a target is the whole style, or the mean of ten sentences drawn anew', async () => {
  const distinctTargets = async (target) => {
    const run = scriptedRun(corpus);
    await score(run, { target });
    return run.targets.slice(0, 48);
  };
  expect(new Set((await distinctTargets('style')).map(String)).size).toBe(2);
  const sampled = await distinctTargets('sample');
  expect(new Set(sampled.map(String)).size).toBe(48);
  // One sentence's vector strays by 0.01, so the mean of ten strays by 0.0032.
  const strays = sampled.flatMap((vector) => [...vector].map((x) => (x - Math.round(x)) ** 2));
  expect(Math.sqrt(strays.reduce((a, b) => a + b) / strays.length)).toBeCloseTo(0.0032, 3);
});

describe('BLEU from end to end', () => {
  test("is sacrebleu's with three references, which are not rewritten themselves", async () => {
    const { rewrites, references, scores } = oracle.bleu;
    const { rewriting } = await score(scriptedRun(withHeldOut(rewrites, ...references)));
    expect(rewriting.directions).toHaveLength(1);
    expect(rewriting.overall.model.bleu.value).toBeCloseTo(scores[2], 8);
    expect(rewriting.overall.human.bleu.value).toBeCloseTo(oracle.bleu.firstAgainstOthers, 8);
  });

  test('is 21.13 for copying modern Shakespeare', async ({ skip }) => {
    skip(!existsSync(SHAKESPEARE), `${SHAKESPEARE} is absent`);
    const plays = await loadCorpusFromPaths([SHAKESPEARE]);
    const sentences = [...sentencesIn(plays, 'train').slice(0, 200), ...sentencesIn(plays, 'test')];
    const { rewriting } = await score(scriptedRun({ ...plays, sentences }), {
      split: 'test',
      from: 'modern',
      rebuild: false,
    });
    const { model, copying } = rewriting.directions.find(({ to }) => to === 'original');
    expect(copying.bleu).toMatchObject({ value: expect.closeTo(21.13, 2), n: 1462 });
    expect(model.bleu).toEqual(copying.bleu);
  });
});

describe('content preservation', () => {
  const { table, sources, rewrites, likeness, floor } = oracle.preservation;
  const files = {
    'words.txt': Object.entries(table)
      .map(([word, vector]) => `${word} ${vector.join(' ')}`)
      .join('\n'),
    'french.txt': 'oui 1 2 3',
  };
  const write = (text) => rewrites[sources.indexOf(text)];
  const run = scriptedRun(withHeldOut(sources, rewrites), { write, files });

  test("is NumPy's cosine of the pooled vectors, and comes named and with its floor", async () => {
    const { overall, wordVectors } = (await score(run, { wordVectors: 'words.txt' })).rewriting;
    expect(overall.model.contentPreservation.value).toBeCloseTo(likeness, 5);
    expect(overall.copying.contentPreservation.value).toBeCloseTo(1, 5);
    expect(wordVectors).toMatchObject({
      name: 'words.txt',
      floor: { value: expect.closeTo(floor, 5) },
    });
  });

  test.each([
    ['absent.vec', 'no word vector file absent.vec'],
    ['french.txt', 'a vector for none of these words'],
  ])('refuses %s', async (wordVectors, message) => {
    await expect(score(run, { wordVectors })).rejects.toThrow(message);
  });
});

test('an evaluation can be cancelled', async () => {
  const stop = new AbortController();
  const onProgress = ({ task }) => task === 'Fitting probes' && stop.abort();
  await expect(score(scriptedRun(corpus), {}, { signal: stop.signal, onProgress })).rejects.toThrow(
    'aborted',
  );
});

describe('the verdict', () => {
  const large = withMoreHeldOut(corpus);
  const verdictOf = async (script, options, given = large) =>
    (await score(scriptedRun(given, script), options)).verdict;

  test.each([
    [
      { write: partnerWriter(large) },
      'The rewrites beat copying. No probe finds style in the content vector.',
    ],
    [
      { leak: 0.5 },
      'The rewrites are little more than copies. Style leaks into the content vector.',
    ],
    [
      { write: (text) => text.replace(/ \w+/, ' x') },
      'The rewrites are worse than copying. No probe finds style in the content vector.',
    ],
    [
      {
        write: (text, style) => (style === 1 ? partnerWriter(large)(text, style) : 'So so so so.'),
      },
      'The rewrites beat copying from plain to grand, and lose to it the other way. No probe finds style in the content vector.',
    ],
  ])('%#: %j', async (script, title) => {
    expect((await verdictOf(script)).title).toBe(title);
  });

  test('goes by each direction where their lengths cancel in the whole', async () => {
    // Copying is too short one way and too long the other, so over both it seems just right.
    const tail = ' and so it goes on and on';
    const sentences = chunked(large.sentences, 2).flatMap(([plain, grand], i) => [
      { ...plain, text: `${plain.text} ${i}` },
      { ...grand, text: `${plain.text} ${i}${tail}` },
    ]);
    const write = (text, style) => (style === 1 ? `${text} and` : text.replace(/ on and on$/, ''));
    const report = await score(scriptedRun({ ...large, sentences }, { write }), { rebuild: false });
    const { overall, directions } = report.rewriting;
    expect(directions.map(({ gain }) => gain.bleu.low > 0)).toEqual([true, true]);
    expect(overall.copying.bleu.low).toBeGreaterThan(directions[1].copying.bleu.value);
    expect(reportLines(report).join(' ')).toContain('Go by each direction');

    overall.gain.bleu = { value: -2, low: -3, high: -1, n: overall.gain.bleu.n };
    expect(titleOf(report, [])).toMatch(/^The rewrites beat copying\./);
    expect(diagnoseRewrites(report.rewriting)).toEqual([]);
  });

  test('does not send a corpus without a test split there', async () => {
    const sentences = large.sentences.filter(({ split }) => split !== 'test');
    const { next } = await verdictOf({ write: partnerWriter(large) }, {}, { ...large, sentences });
    expect(next.action).toMatchObject({ kind: 'fork', changes: { seed: expect.any(Number) } });
  });

  test('asks for a judge where nothing else can test the rewrites', async () => {
    const { title, next } = await verdictOf(
      { write: (text) => `${text} Well then.` },
      { rebuild: false },
      toyCorpus({ paired: false }),
    );
    expect(title).toContain('untested');
    expect(next.action).toEqual({ kind: 'evaluate', options: { judge: true } });
  });

  test('is not flattered by a stock phrase', async () => {
    const unpaired = withMoreHeldOut(toyCorpus({ paired: false }));
    const write = (_, style) => ['So.', 'Verily, forsooth.'][style];
    const { title, next } = await verdictOf({ write }, { rebuild: false }, unpaired);
    expect(title).toMatch(/^The rewrites have little to do with their sources/);
    expect(next.action.kind).toBe('preset');
  });

  test('is not flattered by a style that has few sentences', async () => {
    const unpaired = withMoreHeldOut(toyCorpus({ paired: false }));
    const sentences = unpaired.sentences.filter(({ style }, i) => style === 0 || i % 30 === 1);
    const report = await score(scriptedRun({ ...unpaired, sentences }), { rewrites: false });
    expect(report.scores.content.linearProbe.value).toBeGreaterThan(0.85);
    expect(report.balancedProbe).toMatchObject({
      style: { value: expect.closeTo(1), chance: 0.5 },
    });
    expect(report.balancedProbe.content.low).toBeLessThan(0.5);
    expect(kinds(report)).toContain('uneven-styles');
    expect(report.verdict.title).toContain('too rare');
  });
});

test('style that only single words hold is found by the probes of each word', async () => {
  const run = scriptedRun(corpus);
  // Two words, whose mean is 0 in either style.
  run.model.attended = async (texts) =>
    texts.map((text) => {
      const mark = text.startsWith('Verily') ? 2 : 1;
      return { rows: 2, size: 1, data: Float32Array.of(mark, -mark) };
    });
  const { attended, scores, verdict } = await score(run, { extraProbes: true, rewrites: false });
  expect([scores.content.mlpProbe.value, attended.linearProbe.value]).toEqual([0.5, 1]);
  expect(verdict.reasons.at(-1)).toMatch(/each word.*100%/);
});

describe('following an example', () => {
  // The grand style ends in one of two words, and nothing in a source says which.
  const ENDINGS = ['forsooth', 'methinks'];
  const paired = withMoreHeldOut(corpus);
  const sentences = paired.sentences.map((own) => ({
    ...own,
    text: own.text.replace('forsooth', ENDINGS[(own.group % 4) >> 1]),
  }));

  /** A style vector is the style, and `place` says how it holds the ending. */
  async function following(place, read) {
    const run = scriptedRun({ ...paired, sentences });
    const { encode } = run.model;
    const vectorOf = (text) =>
      Float32Array.from(
        text.startsWith('Verily') ? place(Number(text.includes('methinks'))) : [-1, 0],
      );
    run.model.encode = async (texts) => ({
      ...(await encode(texts)),
      style: stackRows(texts.map(vectorOf), 2),
    });
    run.model.generator = {
      styleVectors: async () => stackRows([Float32Array.of(-1, 0), Float32Array.of(1, 0)], 2),
      decode: async (texts, styles) =>
        texts.map((text, row) => `${text} ${ENDINGS[read(rowOf(styles, row))]}`),
    };
    return (await score(run, { from: 'plain', following: true, rebuild: false })).rewriting
      .following;
  }

  test('is nothing for a switch, next to nothing for a dial, and clear for a vector that counts', async () => {
    const aside = (ending) => [1, ending];
    expect(await following(aside, () => 0)).toMatchObject({
      gain: { value: 0 },
      differs: { value: 0 },
    });
    expect(
      (
        await following(
          (ending) => [1 + ending, 0],
          ([along]) => Number(along > 1),
        )
      ).gain.low,
    ).toBeLessThanOrEqual(0);
    const { own, gain } = await following(aside, ([, ending]) => ending);
    expect(own.value).toBeCloseTo(0.5);
    expect(gain.low).toBeGreaterThan(0.15);
  });
});

test('seventeen styles are summed up by target', async () => {
  const styles = range(17).map((style) => `style ${style}`);
  const sentences = range(1020).map((i) => ({
    text: `sentence ${i} of ${i % 17}`,
    style: i % 17,
    group: null,
    split: i < 340 ? 'train' : 'valid',
  }));
  const report = await score(scriptedRun({ name: 'many', styles, sentences }));
  const { directions, targets } = report.rewriting;
  expect(directions.length).toBeGreaterThan(200);
  expect(sum(targets.map(({ model }) => model.unchanged.n))).toBe(680);
  expect(reportLines(report).filter((line) => /^ +(style \d+ )?to style/.test(line))).toHaveLength(
    17,
  );
});

test("outputs may cover a style's references too, as a dump of the corpus lists them", async () => {
  const both = withHeldOut(['a b c d', 'e f g h'], ['a b c x', 'e f g y']);
  both.sentences.splice(-2, 0, {
    text: 'z',
    style: 0,
    group: 1000,
    split: 'valid',
    reference: true,
  });
  for (const outputs of [
    ['one', 'two'],
    ['one', 'of z', 'two'],
  ]) {
    const { rewrites } = (await score(scriptedRun(both), { from: 'plain', outputs })).rewriting;
    expect(rewrites.map(({ source, rewrite }) => [source, rewrite])).toEqual([
      ['a b c d', 'one'],
      ['e f g h', 'two'],
    ]);
  }
});
