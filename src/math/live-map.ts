/** A space's two maps as they are shown, t-SNE and principal, each lying on top of the last frame's. */
import { range } from '../support/arrays.ts';
import { Random } from '../support/random.ts';
import { stackRows, type Vectors } from '../support/vectors.ts';
import { nearest, neighbourWeights } from './affinities.ts';
import { centred, dot, squaredDistance } from './matrix.ts';
import { principalComponents } from './principal-components.ts';
import { Tsne } from './tsne.ts';

/** Strong attraction lets points cross the map to new neighbours; weak attraction spreads them. */
type Schedule = [iterations: number, exaggeration: number][];
const FIRST_FRAME: Schedule = [
  [40, 4],
  [40, 1.5],
];
const LATER_FRAME: Schedule = [
  [20, 4],
  [20, 1.5],
];
const RESTING_EXAGGERATION = 1;
/** In t-SNE's units, the radius that a shown map is blown up to before it goes on. */
const STARTING_RADIUS = 3;
const PLACING_NEIGHBOURS = 10;
/** A content space's leading directions have nearly equal variance, and are slow to tell apart. */
const PLANE_ROUNDS = 200;

export class LiveMap {
  /** Centred, at a root mean square radius of 1. Replaced, never changed in place. */
  positions: Float32Array;
  readonly #tsne: Tsne;

  /** Depends on nothing but its arguments, so a stored frame is all that it takes to go on. */
  constructor(vectors: Vectors, previous: Float32Array | null) {
    const warm = previous?.length === 2 * vectors.rows && previous.some((x) => x !== previous[0]);
    this.positions = warm ? previous : firstPositions(vectors);
    this.#tsne = new Tsne(
      vectors,
      this.positions.map((x) => x * STARTING_RADIUS),
    );
    for (const [iterations, exaggeration] of warm ? LATER_FRAME : FIRST_FRAME) {
      this.#tsne.descend(iterations, exaggeration);
    }
    this.positions = alignedTo(this.positions, this.#tsne.positions);
  }

  refine(iterations: number): void {
    this.#tsne.descend(iterations, RESTING_EXAGGERATION);
    this.positions = alignedTo(this.positions, this.#tsne.positions);
  }
}

/** Where a new vector belongs on a map of `vectors`: beside the nearest of them. */
export function placeOnMap(
  vectors: Vectors,
  positions: Float32Array,
  vector: Float32Array,
): [x: number, y: number] {
  const query = stackRows([vector], vector.length);
  const distances = Float32Array.from(range(vectors.rows), (i) =>
    squaredDistance(query, 0, vectors, i),
  );
  const neighbours = nearest(distances, Math.min(PLACING_NEIGHBOURS, vectors.rows - 1));
  const weights = neighbourWeights(distances, neighbours, PLACING_NEIGHBOURS / 3);
  const closest = neighbours[weights.indexOf(Math.max(...weights))] ?? 0;
  const [x, y] = positions.subarray(2 * closest);
  // A plain mean of neighbours that lie in two clusters would fall in the empty space between.
  let [total, shiftX, shiftY] = [Number.MIN_VALUE, 0, 0];
  neighbours.forEach((neighbour, k) => {
    const [dx, dy] = [positions[2 * neighbour] - x, positions[2 * neighbour + 1] - y];
    const weight = weights[k] / (1 + 100 * (dx * dx + dy * dy));
    total += weight;
    shiftX += weight * dx;
    shiftY += weight * dy;
  });
  return [x + shiftX / total, y + shiftY / total];
}

function normalised(positions: ArrayLike<number>): Float32Array {
  const rows = positions.length / 2;
  const { data } = centred({ rows, size: 2, data: Float32Array.from(positions) });
  const radius = Math.sqrt(dot(data, data) / rows) || 1;
  return data.map((x) => x / radius);
}

/** Normalises `positions`, then turns them, and never mirrors them, to match `target` best. */
function alignedTo(target: Float32Array, positions: Float64Array): Float32Array {
  const points = normalised(positions);
  let cross = 0;
  for (let i = 0; i < points.length; i += 2)
    cross += points[i] * target[i + 1] - points[i + 1] * target[i];
  const angle = Math.atan2(cross, dot(points, target));
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map((value, i) => cos * value + sin * (i % 2 ? points[i - 1] : -points[i + 1]));
}

/** The first two principal components. An axis has no sign of its own, so it keeps its last one. */
export function principalPlane(vectors: Vectors, previous?: Float32Array): Float32Array {
  const { rows, size, data } = principalComponents(vectors, 2, PLANE_ROUNDS);
  const plane = range(2 * rows).map((i) => (i % 2 < size ? data[(i >> 1) * size + (i % 2)] : 0));
  const agreement = [0, 0];
  previous?.forEach((value, i) => (agreement[i % 2] += value * plane[i]));
  return normalised(plane.map((value, i) => (agreement[i % 2] < 0 ? -value : value)));
}

/** t-SNE never parts points that start on top of each other, or leaves a line that it starts on. */
function firstPositions(vectors: Vectors): Float32Array {
  const random = new Random(0, 'first map');
  return normalised(principalPlane(vectors).map((x) => x + 0.01 * random.normal()));
}
