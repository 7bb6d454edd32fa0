/** t-SNE (van der Maaten and Hinton 2008) that goes on from whatever positions it is given. */
import type { Vectors } from '../support/vectors.ts';
import { affinitiesOf, type Affinities } from './affinities.ts';
import { Repulsion } from './repulsion.ts';

const MOMENTUM = 0.8;
/** No point moves further in one iteration, which keeps a large learning rate stable. */
const LONGEST_MOVE = 2;

export class Tsne {
  /** x and y of each point in turn. */
  readonly positions: Float64Array;
  readonly #affinities: Affinities;
  readonly #repulsion: Repulsion;
  readonly #gradient: Float64Array;
  readonly #velocity: Float64Array;
  readonly #gains: Float64Array;

  constructor(vectors: Vectors, start: ArrayLike<number>) {
    this.positions = Float64Array.from(start);
    this.#affinities = affinitiesOf(vectors);
    this.#repulsion = new Repulsion(vectors.rows);
    this.#gradient = new Float64Array(start.length);
    this.#velocity = new Float64Array(start.length);
    this.#gains = new Float64Array(start.length).fill(1);
  }

  /** A quarter of the gradient of the divergence, with attraction multiplied by `exaggeration`. */
  gradient(exaggeration: number, theta = 1): Float64Array {
    const { positions } = this;
    const gradient = this.#gradient;
    const normaliser = Math.max(this.#repulsion.apply(positions, gradient, theta), 1e-12);
    for (let i = 0; i < gradient.length; i++) gradient[i] /= -normaliser;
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
