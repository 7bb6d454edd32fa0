/** t-SNE (van der Maaten and Hinton 2008) that goes on from whatever positions it is given. */
import type { Vectors } from '../support/vectors.ts';
import { affinitiesOf, type Affinities } from './affinities.ts';
import { Block, kernels, withBlocks } from './simd/blocks.ts';

const MOMENTUM = 0.8;
/** No point moves further in one iteration, which keeps a large learning rate stable. */
const LONGEST_MOVE = 2;

export class Tsne {
  /** x and y of each point in turn. */
  readonly positions: Float64Array;
  readonly #affinities: Affinities;
  readonly #velocity: Float64Array;
  readonly #gains: Float64Array;

  constructor(vectors: Vectors, start: ArrayLike<number>) {
    this.positions = Float64Array.from(start);
    this.#affinities = affinitiesOf(vectors);
    this.#velocity = new Float64Array(start.length);
    this.#gains = new Float64Array(start.length).fill(1);
  }

  /** A quarter of the gradient of the divergence, with attraction multiplied by `exaggeration`. */
  gradient(exaggeration: number): Float64Array {
    const { positions } = this;
    const gradient = withBlocks(() => repulsion(positions));
    const { from, to, weights } = this.#affinities;
    for (let pair = 0; pair < weights.length; pair++) {
      const i = 2 * from[pair];
      const j = 2 * to[pair];
      const dx = positions[i] - positions[j];
      const dy = positions[i + 1] - positions[j + 1];
      const pull = (exaggeration * weights[pair]) / (1 + dx * dx + dy * dy);
      gradient[i] += pull * dx;
      gradient[i + 1] += pull * dy;
      gradient[j] -= pull * dx;
      gradient[j + 1] -= pull * dy;
    }
    return gradient;
  }

  /** Gradient descent with momentum and a gain for each coordinate. */
  descend(iterations: number, exaggeration: number): void {
    const { positions } = this;
    const [velocity, gains] = [this.#velocity, this.#gains];
    const rate = positions.length / 2 / exaggeration;
    for (let iteration = 0; iteration < iterations; iteration++) {
      const gradient = this.gradient(exaggeration);
      for (let i = 0; i < positions.length; i++) {
        gains[i] = gradient[i] * velocity[i] < 0 ? gains[i] + 0.2 : Math.max(0.01, gains[i] * 0.8);
        const move = MOMENTUM * velocity[i] - rate * gains[i] * gradient[i];
        positions[i] += velocity[i] = Math.max(-LONGEST_MOVE, Math.min(LONGEST_MOVE, move));
      }
    }
  }
}

/** The part of the gradient that keeps all points apart. A map has few enough to need no tree. */
function repulsion(positions: Float64Array): Float64Array {
  const count = positions.length / 2;
  const [points, pushes] = [new Block(3, count), new Block(2, count)];
  const { data, width } = points;
  for (let at = 0; at < positions.length; at++) data[(at % 2) * width + (at >> 1)] = positions[at];
  data.fill(1, 2 * width, 2 * width + count);
  const normaliser = Math.max(kernels().repel(points.address, pushes.address, width), 1e-12);
  const pushed = pushes.data;
  return positions.map((_, at) => -pushed[(at % 2) * width + (at >> 1)] / normaliser);
}
