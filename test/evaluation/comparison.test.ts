import { expect, test } from 'vitest';
import { comparisonLines } from '../../src/cli/report-text.ts';
import { compareReports, standingOf } from '../../src/evaluation/comparison.ts';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import { measureGain, measureMean, resampleMean } from '../../src/math/intervals.ts';
import { range } from '../../src/support/arrays.ts';
import { Random } from '../../src/support/random.ts';
import { toyCorpus } from '../support/toy-corpus.ts';
import { partnerWriter, scriptedRun } from './scripted-run.ts';

/** Two systems on sentences whose difficulty varies ten times as much as the systems do. */
function twoSystems(seed, lead) {
  const random = new Random(seed);
  const difficulty = range(200).map(() => random.normal());
  return [lead, 0].map((own) => difficulty.map((x) => x + own + 0.1 * random.normal()));
}

test('a paired bootstrap of means is the paired t interval, and sees what separate ones cannot', () => {
  const [a, b] = twoSystems(1, 0.05);
  const gain = measureGain(resampleMean(a), resampleMean(b));
  const byFormula = measureMean(
    a.map((x, i) => x - b[i]),
    -9,
    9,
  );
  expect(gain.value).toBeCloseTo(byFormula.value, 10);
  expect((gain.high - gain.low) / (byFormula.high - byFormula.low)).toBeCloseTo(1, 0.6);
  expect(standingOf(gain)).toBe('better');
  expect(measureMean(a, -9, 9).low).toBeLessThan(measureMean(b, -9, 9).high);
});

test('of two equal systems, one is said to win about one time in twenty', () => {
  const claims = range(300).filter((seed) => {
    const [a, b] = twoSystems(seed, 0).map(resampleMean);
    return standingOf(measureGain(a, b)) !== 'not shown';
  });
  expect(claims.length).toBeGreaterThan(5);
  expect(claims.length).toBeLessThan(27);
});

test('two reports are compared only on the sentences that both scored', async () => {
  const corpus = toyCorpus();
  const score = async (script, options) =>
    JSON.parse(
      JSON.stringify(
        await evaluate(scriptedRun(corpus, script), {
          stepZero: false,
          extraProbes: false,
          ...options,
        }),
      ),
    );
  const good = await score({ write: partnerWriter(corpus) });
  const differences = compareReports(good, await score({ leak: 0.5 }));
  const { gain } = differences.find(({ of, measure }) => of === 'rewrites' && measure === 'bleu');
  // The second run copies, so this is the first one's gain over copying.
  expect(gain.low).toBeCloseTo(good.rewriting.overall.gain.bleu.low, 2);
  expect(comparisonLines(differences).join('\n')).toMatch(
    /Content space[^]*linear probe +0\.500 +1\.000 +-0\.500 \[.*\] +better\n/,
  );

  const oneWay = compareReports(good, await score({}, { from: 'plain' }));
  expect(oneWay.filter(({ of, measure }) => of === 'rewrites' && measure === 'bleu')).toMatchObject(
    [{ direction: { from: 'plain', to: 'grand' } }],
  );
  expect(compareReports(good, await score({}, { split: 'test' }))).toEqual([]);
  expect(compareReports(good, {})).toEqual([]);
});
