/** k-means, and the V-measure of its clusters against the true styles. */
import { Random } from '../support/random.ts';
import { mean, range, sum } from '../support/arrays.ts';
import { emptyVectors, rowOf, type Vectors } from '../support/vectors.ts';
import { measureByBootstrap, type Estimate } from './intervals.ts';
import { centred, dot, squaredDistance, transpose } from './matrix.ts';
import { Block, withBlocks } from './simd/blocks.ts';

const MAX_ITERATIONS = 50;
const SHUFFLES = 20;

export interface Clustering {
  clusters: Int32Array;
  /** The sum of squared distances to the cluster centres. */
  inertia: number;
}

/** The best of several runs of Lloyd's algorithm, each from a k-means++ start. */
export function kMeans(vectors: Vectors, k: number, restarts: number): Clustering {
  const random = new Random(0, 'k-means');
  const offsets = centred(vectors);
  return withBlocks(() => {
    const byColumn = Block.of(transpose(offsets));
    return range(restarts)
      .map(() => lloyd(offsets, byColumn, spreadOutCentres(offsets, k, random)))
      .reduce((best, next) => (next.inertia < best.inertia ? next : best));
  });
}

function spreadOutCentres(vectors: Vectors, k: number, random: Random): Vectors {
  const centres = emptyVectors(k, vectors.size);
  const nearest = new Float64Array(vectors.rows).fill(Infinity);
  let chosen = random.below(vectors.rows);
  for (let centre = 0; centre < k; centre++) {
    rowOf(centres, centre).set(rowOf(vectors, chosen));
    for (let i = 0; i < vectors.rows; i++) {
      nearest[i] = Math.min(nearest[i], squaredDistance(vectors, i, centres, centre));
    }
    let rest = random.uniform() * sum(nearest);
    for (chosen = 0; chosen < vectors.rows - 1 && rest >= nearest[chosen]; chosen++) {
      rest -= nearest[chosen];
    }
  }
  return centres;
}

function lloyd(vectors: Vectors, byColumn: Block, centres: Vectors): Clustering {
  const { rows, size, data } = vectors;
  const clusters = new Int32Array(rows).fill(-1);
  const sums = new Float64Array(centres.data.length);
  const counts = new Int32Array(centres.rows);
  const shift = (row: number, cluster: number, sign: number): void => {
    counts[cluster] += sign;
    for (let j = 0; j < size; j++) sums[cluster * size + j] += sign * data[row * size + j];
  };
  for (let iteration = 1; ; iteration++) {
    // |x - c|² is |x|² + |c|² - 2 x·c, and the first term is the same for every centre.
    const dots = withBlocks(() => Block.of(centres).times(byColumn).toVectors()).data;
    const squares = range(centres.rows).map((i) => dot(rowOf(centres, i), rowOf(centres, i)));
    let excess = 0;
    let moved = false;
    for (let i = 0; i < rows; i++) {
      let best = 0;
      let least = Infinity;
      for (let centre = 0; centre < centres.rows; centre++) {
        const distance = squares[centre] - 2 * dots[centre * rows + i];
        if (distance < least) {
          least = distance;
          best = centre;
        }
      }
      excess += least;
      if (best === clusters[i]) continue;
      if (clusters[i] >= 0) shift(i, clusters[i], -1);
      shift(i, best, 1);
      clusters[i] = best;
      moved = true;
    }
    if (!moved || iteration === MAX_ITERATIONS)
      return { clusters, inertia: dot(data, data) + excess };
    sums.forEach((total, at) => {
      const count = counts[Math.floor(at / size)];
      if (count > 0) centres.data[at] = total / count;
    });
  }
}

/** The harmonic mean of homogeneity and completeness. Chance is its mean over shuffled labels. */
export function measureVMeasure(clusters: Int32Array, labels: Int32Array, k: number): Estimate {
  const random = new Random(0, 'shuffled labels');
  const everyRow = Int32Array.from(labels.keys());
  const shuffled = range(SHUFFLES).map(() =>
    vMeasure(clusters, random.shuffle(labels.slice()), k, everyRow),
  );
  return {
    ...measureByBootstrap(labels.length, (rows) => vMeasure(clusters, labels, k, rows)),
    chance: mean(shuffled),
  };
}

export function vMeasure(
  clusters: Int32Array,
  labels: Int32Array,
  k: number,
  rows: Int32Array,
): number {
  const ofCluster = new Int32Array(k);
  const ofLabel = new Int32Array(k);
  const ofBoth = new Int32Array(k * k);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    ofCluster[clusters[row]]++;
    ofLabel[labels[row]]++;
    ofBoth[clusters[row] * k + labels[row]]++;
  }
  const apart = entropy(ofCluster) + entropy(ofLabel);
  // With one cluster and one label there was nothing to separate, which is not a success.
  return apart === 0 ? 0 : Math.max(0, (2 * (apart - entropy(ofBoth))) / apart);
}

function entropy(counts: Int32Array): number {
  const total = sum(counts);
  return -sum(Array.from(counts, (count) => count && (count / total) * Math.log(count / total)));
}
