import { describe, expect, test } from 'vitest';
import { affinitiesOf } from '../../src/math/affinities.ts';
import { Analyser } from '../../src/evaluation/analyser.ts';
import { LiveMap, placeOnMap, principalPlane } from '../../src/math/live-map.ts';
import { cosine, squaredDistance } from '../../src/math/matrix.ts';
import { Tsne } from '../../src/math/tsne.ts';
import { mean, range, sum } from '../../src/support/arrays.ts';
import { Random } from '../../src/support/random.ts';
import { emptyVectors, rowOf } from '../../src/support/vectors.ts';
import oracle from '../fixtures/analysis.json' with { type: 'json' };
import { blobs, CLOUDS, split } from './clouds.ts';

const asPoints = (data) => ({ rows: data.length / 2, size: 2, data });
const firstTwo = (vectors) =>
  range(vectors.rows).flatMap((i) => [...rowOf(vectors, i).subarray(0, 2)]);
const meanMove = (a, b) =>
  mean(range(a.length / 2).map((i) => Math.sqrt(squaredDistance(asPoints(a), i, asPoints(b), i))));

function byDistance(vectors, i) {
  const distances = range(vectors.rows).map((j) => squaredDistance(vectors, i, vectors, j));
  return range(vectors.rows)
    .sort((a, b) => distances[a] - distances[b])
    .slice(1);
}

/** As scikit-learn defines it: 1 when each point's ten map neighbours are its true ones. */
function trustworthiness(vectors, positions) {
  const n = vectors.rows;
  const intrusions = range(n).flatMap((i) => {
    const truly = byDistance(vectors, i);
    return byDistance(asPoints(positions), i)
      .slice(0, 10)
      .map((j) => Math.max(0, truly.indexOf(j) - 9));
  });
  return 1 - (2 * sum(intrusions)) / (10 * n * (2 * n - 31));
}

describe('t-SNE against scikit-learn', () => {
  test('the same affinities', () => {
    const { weights } = affinitiesOf(CLOUDS.map.vectors);
    expect(weights.length).toBe(oracle.tsne.pairs);
    expect(-2 * sum(weights.map((p) => p * Math.log(p)))).toBeCloseTo(oracle.tsne.entropy, 3);
  });

  test('the same gradient', () => {
    const { vectors } = CLOUDS.small;
    const tsne = new Tsne(vectors, firstTwo(vectors));
    tsne.gradient(1).forEach((g, i) => expect(4 * g).toBeCloseTo(oracle.tsneGradient[i], 5));
  });

  test('as faithful a map', () => {
    const { vectors } = CLOUDS.map;
    const map = new LiveMap(vectors, null);
    expect(trustworthiness(vectors, map.positions)).toBeGreaterThan(
      oracle.tsne.trustworthiness - 0.015,
    );
    map.refine(300);
    expect(trustworthiness(vectors, map.positions)).toBeGreaterThan(
      oracle.tsne.trustworthiness - 0.005,
    );
  });
});

describe('the principal plane', () => {
  const { vectors } = CLOUDS.small;
  const expected = Float32Array.from(oracle.principalPlane);

  test("is scikit-learn's, with the signs of the last frame", () => {
    const radius = Math.sqrt(sum(expected.map((x) => x * x)) / vectors.rows);
    for (const signs of [
      [1, 1],
      [-1, 1],
      [1, -1],
    ]) {
      const last = expected.map((x, i) => (signs[i % 2] * x) / radius);
      principalPlane(vectors, last).forEach((x, i) => expect(x).toBeCloseTo(last[i], 3));
    }
  });

  test('shows a line as a line', () => {
    const data = Float32Array.from(
      range(150),
      (at) => Math.tanh(Math.floor(at / 3) - 25) * (1 + (at % 3)),
    );
    const heights = principalPlane({ rows: 50, size: 3, data }).filter((_, i) => i % 2);
    expect(Math.max(...heights.map(Math.abs))).toBeLessThan(1e-3);
  });
});

describe('a live map', () => {
  const { vectors, labels } = CLOUDS.map;

  test('barely moves when the vectors drift, even if their axes are mirrored', () => {
    const random = new Random(3);
    let { positions } = new LiveMap(vectors, new LiveMap(vectors, null).positions);
    for (const sign of [-1, 1, -1]) {
      const drifted = {
        ...vectors,
        data: vectors.data.map((x) => sign * x + 0.05 * random.normal()),
      };
      const next = new LiveMap(drifted, positions).positions;
      expect(meanMove(positions, next)).toBeLessThan(0.1);
      positions = next;
    }
  });

  test('splits within a few frames when one cloud becomes two', () => {
    let positions = null;
    for (const gap of [0, 0, 2, 2, 2])
      ({ positions } = new LiveMap(blobs(300, 8, 2, gap).vectors, positions));
    const centres = [0, 1].map((style) =>
      [0, 1].map((axis) => mean(positions.filter((_, at) => at % 4 === 2 * style + axis))),
    );
    const side = (i) => cosine(positions.subarray(2 * i, 2 * i + 2), centres[i % 2]);
    expect(range(300).filter((i) => side(i) > 0).length).toBeGreaterThan(294);
  });

  test('places a new vector among its own kind', () => {
    const [known, typed] = split(CLOUDS.map, 360);
    const { positions } = new LiveMap(known.vectors, null);
    const right = range(40).filter((i) => {
      const place = placeOnMap(known.vectors, positions, rowOf(typed.vectors, i));
      const [beside] = byDistance(asPoints([...positions, ...place]), 360);
      return labels[beside] === typed.labels[i];
    });
    expect(right.length).toBeGreaterThanOrEqual(39);
  });
});

function snapshotOf(step, cloud = blobs(120, 4, 2, step / 10), at = 60) {
  const [fitting, heldOut] = split(cloud, at);
  const space = { fitting: fitting.vectors, heldOut: heldOut.vectors };
  const labels = {
    styleCount: 2,
    fitting: fitting.labels,
    heldOut: Array.from(heldOut.labels, (style) => ({ style, partner: null })),
  };
  return {
    step,
    losses: {},
    rewrites: [],
    labels,
    style: space,
    content: space,
    adversaryGuesses: null,
  };
}

describe('the analyser', () => {
  test('goes on from a stored frame exactly as if it had never stopped', () => {
    const analyser = new Analyser(null);
    const stored = structuredClone(analyser.analyse(snapshotOf(0)));
    expect(new Analyser(stored.maps).analyse(snapshotOf(10))).toEqual(
      analyser.analyse(snapshotOf(10)),
    );
  });

  test('gives finite numbers for tiny, narrow and collapsed spaces', () => {
    for (const [rows, size] of [
      [3, 1],
      [4, 2],
      [5, 30],
      [40, 1],
      [40, 3],
    ]) {
      const cloud = blobs(rows, size, 2, 1);
      for (const vectors of [cloud.vectors, emptyVectors(rows, size)]) {
        const analyser = new Analyser(null);
        const snapshot = snapshotOf(0, { ...cloud, vectors }, 2);
        const placed = placeOnMap(
          snapshot.content.heldOut,
          analyser.analyse(snapshot).maps.content.positions,
          new Float32Array(size),
        );
        JSON.stringify([placed, analyser.analyse(snapshot), analyser.settle()], (_, value) => {
          if (typeof value === 'number') expect(Number.isFinite(value)).toBe(true);
          return value;
        });
      }
    }
  });
});
