import { describe, expect, test } from 'vitest';
import { standardiser } from '../../src/math/classifier.ts';
import { kMeans, measureVMeasure } from '../../src/math/clustering.ts';
import { alwaysYes, pairFeatures, testDetector } from '../../src/evaluation/paraphrase-detector.ts';
import { fitErasure } from '../../src/math/erasure.ts';
import {
  measureAccuracy,
  measureByBootstrap,
  measureMean,
  measureShare,
} from '../../src/math/intervals.ts';
import { fitLogistic, predictLogistic } from '../../src/math/logistic.ts';
import { dot, transpose } from '../../src/math/matrix.ts';
import { dotColumns, dotRows } from '../../src/math/simd/products.ts';
import { measureRetrieval } from '../../src/math/retrieval.ts';
import {
  FULL_EFFORT,
  LIVE_EFFORT,
  scoreSpace,
  scoreSpaces,
} from '../../src/evaluation/space-scores.ts';
import { descriptionLength } from '../../src/evaluation/description-length.ts';
import { crossValidateProbes } from '../../src/evaluation/probes.ts';
import { mean, range } from '../../src/support/arrays.ts';
import { Random } from '../../src/support/random.ts';
import { emptyVectors, rowOf, selectRows } from '../../src/support/vectors.ts';
import oracle from '../fixtures/analysis.json' with { type: 'json' };
import { blobs, CLOUDS, split } from './clouds.ts';

function asSpace(cloud) {
  const [fitting, heldOut] = split(cloud, Math.floor((2 * cloud.vectors.rows) / 3));
  const labels = {
    styleCount: Math.max(...cloud.labels) + 1,
    fitting: fitting.labels,
    heldOut: Array.from(heldOut.labels, (style) => ({ style, partner: null })),
  };
  return { space: { fitting: fitting.vectors, heldOut: heldOut.vectors }, labels };
}

const pairs = (count) => range(2 * count).map((row) => ({ style: row % 2, partner: row ^ 1 }));
const expectClose = (actual, wanted, digits) =>
  wanted.forEach((value, i) => expect(actual[i]).toBeCloseTo(value, digits));

test('products are right at every ragged edge', () => {
  const random = new Random(1);
  for (const depth of [1, 3, 8, 127, 128, 129, 300]) {
    const [a, b] = [1, 2].map((seed) => blobs(1 + random.below(19), depth, 1, 0, seed).vectors);
    const slowly = (x, y) =>
      range(x.rows).flatMap((i) => range(y.rows).map((j) => dot(rowOf(x, i), rowOf(y, j))));
    expectClose(dotRows(a, b).data, slowly(a, b), 2);
    expectClose(dotColumns(transpose(a)).data, slowly(a, a), 2);
  }
});

describe('against scikit-learn', () => {
  test.each(Object.entries(oracle.probes))('probes on %s', (name, wanted) => {
    const { space, labels } = asSpace(CLOUDS[name]);
    const [fitting, heldOut] = [space.fitting, space.heldOut].map(standardiser(space.fitting));
    const [model] = fitLogistic(fitting, labels.fitting, labels.styleCount);
    expectClose(predictLogistic(model, heldOut).data, wanted.probabilities, 2);

    const full = scoreSpace(space, labels, FULL_EFFORT).scores;
    expect(full.linearProbe.value).toBeCloseTo(wanted.linear, 2);
    expect(full.mlpProbe.value).toBeGreaterThan(wanted.mlp - 0.02);
    const live = scoreSpace(space, labels, LIVE_EFFORT).scores;
    expect(live.linearProbe.value).toBeCloseTo(wanted.linear, 2);
    expect(live.mlpProbe.value).toBeGreaterThan(wanted.mlp - 0.04);
  });

  test.each(Object.entries(oracle.clustering))('k-means and V-measure on %s', (name, wanted) => {
    const { vectors, labels } = CLOUDS[name];
    const { clusters, inertia } = kMeans(vectors, 4, 10);
    expect(inertia / wanted.inertia).toBeCloseTo(1, 3);
    expect(measureVMeasure(clusters, labels, 4).value).toBeCloseTo(wanted.vMeasure, 1);
    const signs = labels.map((_, row) => Number(rowOf(vectors, row)[0] > 2));
    expect(measureVMeasure(signs, labels, 4).value).toBeCloseTo(wanted.vMeasureOfSign, 10);
  });

  test('paraphrase detection', async () => {
    const { vectors, labels } = CLOUDS.two;
    const halves = { rows: 3000, size: 10, data: vectors.data.map((x) => x / 4) };
    const [train, held] = split({ vectors: pairFeatures(halves), labels }, 1000).map((part) => ({
      features: part.vectors,
      labels: part.labels,
    }));
    const { c, test: scores, crossValidation } = await testDetector(train, held);
    expectClose([scores.accuracy.value, scores.f1.value], oracle.detection[c], 2);
    expect(crossValidation.accuracy.n).toBe(1000);
    expect(await testDetector(train, null)).toEqual({ c, crossValidation, test: null });
  });
});

test("always saying yes on MRPC's test labels gives the known floor", () => {
  const { accuracy, f1 } = alwaysYes(Int32Array.from(range(1725), (i) => Number(i < 1147)));
  expectClose([accuracy.value, f1.value], [0.6649, 0.7987], 4);
});

describe('intervals', () => {
  test.each(oracle.wilson)("%i of %i is SciPy's Wilson interval", (hits, n, low, high) => {
    const share = measureShare(range(n).map((i) => Number(i < hits)));
    expectClose([share.low, share.high], [low, high], 6);
  });

  test("the bootstrap of a mean agrees with the mean's own interval", () => {
    const random = new Random(1);
    const values = range(400).map(() => random.uniform());
    const resampled = measureByBootstrap(400, (rows) =>
      mean(Array.from(rows, (row) => values[row])),
    );
    const { low, high } = measureMean(values);
    expectClose([resampled.low, resampled.high], [low, high], 2);
  });

  test('chance is the share of the commonest style', () => {
    const accuracy = measureAccuracy(Int32Array.of(0, 0, 0, 2), Int32Array.of(2, 2, 0, 2));
    expect(accuracy).toMatchObject({ value: 0.5, chance: 0.75, n: 4 });
  });
});

describe('finding the partner', () => {
  test('ranks it among the other style, without the query', () => {
    // The ranks are 1, 1, 2 and 1: from 4, the rival at 1 is nearer than the partner at 9.
    const vectors = { rows: 4, size: 1, data: Float32Array.of(0, 1, 4, 9) };
    const { mrr, topTenth } = measureRetrieval(vectors, pairs(2));
    expect(mrr).toMatchObject({ value: 0.875, chance: 0.75, n: 4 });
    expect(topTenth).toMatchObject({ value: 0.75, chance: 0.5 });
  });

  test('noise and a collapsed space score chance, which is 0.052', () => {
    const collapsed = measureRetrieval(emptyVectors(600, 3), pairs(300));
    expectClose([collapsed.mrr.value, collapsed.mrr.chance], [0.0519, 0.0519], 4);
    expect(collapsed.topTenth.value).toBeCloseTo(0.1);
    const { mrr } = measureRetrieval(blobs(2000, 6, 1, 0).vectors, pairs(1000));
    expect(Math.abs(mrr.value - mrr.chance)).toBeLessThan(0.01);
  });

  test('is not measured without pairs', () => {
    const { space, labels } = asSpace(CLOUDS.small);
    expect(measureRetrieval(space.heldOut, labels.heldOut)).toBeNull();
  });
});

describe('erasure', () => {
  test.each(Object.entries(oracle.erasure))("is the paper's formula on %s", (name, wanted) => {
    const { vectors, labels } = CLOUDS[name];
    expectClose(fitErasure(vectors, labels)(vectors).data, wanted, 3);
  });

  test('blinds a linear probe to four styles', () => {
    const { space, labels } = asSpace(CLOUDS.four);
    const { scores } = scoreSpaces(
      { labels, style: null, content: space, adversaryGuesses: null },
      LIVE_EFFORT,
      true,
    );
    expect(scores.content.linearProbe.value).toBeGreaterThan(0.8);
    expect(scores.erasedContent.linearProbe.value).toBeLessThan(0.32);
  });
});

test('cross-validation keeps partners together, so twins score exactly chance', () => {
  const twins = selectRows(
    blobs(101, 12, 1, 0).vectors,
    range(202).map((row) => row >> 1),
  );
  const labels = { styleCount: 2, fitting: new Int32Array(), heldOut: pairs(101) };
  const { linearProbe, mlpProbe } = crossValidateProbes(twins, labels, LIVE_EFFORT.mlp);
  expect([linearProbe.value, mlpProbe.value]).toEqual([0.5, 0.5]);
  const { vectors } = blobs(202, 12, 2, 1);
  expect(crossValidateProbes(vectors, labels, LIVE_EFFORT.mlp).linearProbe.value).toBeGreaterThan(
    0.9,
  );
});

describe('description length', () => {
  /** Noise, but for a first number that `tell(row, style)` gives. */
  function lengthOf(tell) {
    const cloud = blobs(1500, 4, 2, 0);
    const random = new Random(3);
    cloud.labels.forEach((_, row) => {
      cloud.labels[row] = random.below(2);
      rowOf(cloud.vectors, row)[0] = tell(row, cloud.labels[row]);
    });
    const { space, labels } = asSpace(cloud);
    const { scores, guesses } = scoreSpace(space, labels, LIVE_EFFORT);
    return { ...descriptionLength(space, labels, guesses, LIVE_EFFORT.mlp), scores };
  }

  test('is a bit a sentence for noise, and little more than its first block for a giveaway', () => {
    expect(lengthOf(() => 0)).toMatchObject({
      value: expect.closeTo(1, 1.5),
      chance: expect.closeTo(1, 1.5),
    });
    expect(lengthOf((_, style) => style).value).toBeLessThan(125 / 1500 + 0.03);
  });

  test('shows that one sentence in eight gives its style away, where accuracy is in doubt', () => {
    const { value, high, chance, scores } = lengthOf((row, style) => (row % 8 ? 0 : 2 * style - 1));
    // No code can save more than those sentences' own bits.
    expect(value).toBeGreaterThan(7 / 8);
    expect(high).toBeLessThan(0.95 * chance);
    expect(scores.linearProbe.low).toBeLessThan(0.6);
  });
});
