/**
 * t-SNE's push of every point on every other, by Barnes and Hut's approximation: a cell that is
 * small and far acts as one heavy point. Cells are stored depth first, each with the index of the
 * cell after its descendants, so a walk of the tree is a plain loop.
 */

/** A cell: x and y of its centre of mass, its mass, its squared diagonal, where to skip to. */
const FIELDS = 5;

export class Repulsion {
  readonly #cells: Float64Array;
  readonly #order: Int32Array;
  #end = 0;

  constructor(count: number) {
    this.#cells = new Float64Array(2 * count * FIELDS);
    this.#order = new Int32Array(count).map((_, i) => i);
  }

  /**
   * Writes each point's unnormalised push into `forces`, and gives the normaliser.
   * A cell is opened if its diagonal is more than `theta` times its distance, so 0 is exact.
   */
  apply(positions: Float64Array, forces: Float64Array, theta: number): number {
    this.#end = 0;
    this.#build(positions, 0, this.#order.length);
    const cells = this.#cells;
    const end = this.#end;
    const limit = theta * theta;
    let normaliser = 0;
    // In the tree's order, one point's walk is much like the last, which the processor predicts.
    for (const point of this.#order) {
      const x = positions[2 * point];
      const y = positions[2 * point + 1];
      let forceX = 0;
      let forceY = 0;
      for (let at = 0; at < end;) {
        const dx = x - cells[at];
        const dy = y - cells[at + 1];
        const squared = dx * dx + dy * dy;
        if (cells[at + 3] > limit * squared) {
          at += FIELDS;
          continue;
        }
        const closeness = 1 / (1 + squared);
        const weight = cells[at + 2] * closeness;
        normaliser += weight;
        forceX += weight * closeness * dx;
        forceY += weight * closeness * dy;
        at = cells[at + 4] | 0;
      }
      forces[2 * point] = forceX;
      forces[2 * point + 1] = forceY;
    }
    // Each point also met itself, at a closeness of 1.
    return normaliser - this.#order.length;
  }

  /** Adds the cell of these points, and halves it along its longer side. */
  #build(positions: Float64Array, start: number, stop: number): void {
    const order = this.#order;
    // prettier-ignore
    let sumX = 0, sumY = 0, left = Infinity, right = -Infinity, bottom = Infinity, top = -Infinity;
    for (let i = start; i < stop; i++) {
      const x = positions[2 * order[i]];
      const y = positions[2 * order[i] + 1];
      sumX += x;
      sumY += y;
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < bottom) bottom = y;
      if (y > top) top = y;
    }
    const axis = right - left > top - bottom ? 0 : 1;
    const middle = axis === 0 ? (left + right) / 2 : (bottom + top) / 2;
    let cut = start;
    for (let i = start; i < stop; i++) {
      const point = order[i];
      if (positions[2 * point + axis] >= middle) continue;
      order[i] = order[cut];
      order[cut++] = point;
    }

    const at = this.#end;
    const divisible = cut > start && cut < stop;
    this.#end += FIELDS;
    if (divisible) {
      this.#build(positions, start, cut);
      this.#build(positions, cut, stop);
    }
    const cells = this.#cells;
    cells[at] = sumX / (stop - start);
    cells[at + 1] = sumY / (stop - start);
    cells[at + 2] = stop - start;
    cells[at + 3] = divisible ? (right - left) ** 2 + (top - bottom) ** 2 : 0;
    cells[at + 4] = this.#end;
  }
}
