/** Cuts a walk over two strided arrays into the three-axis boxes that kernels handle. */

/** One axis: its length, and the step that each of the two arrays takes along it. */
export interface Axis {
  size: number;
  a: number;
  b: number;
}

/** Row-major strides. With `rank`, they broadcast the shape to that many axes. */
export function stridesOf(shape: number[], rank = shape.length): number[] {
  const strides = new Array<number>(rank).fill(0);
  for (let axis = shape.length - 1, stride = 1; axis >= 0; stride *= shape[axis--]) {
    if (shape[axis] !== 1) strides[axis + rank - shape.length] = stride;
  }
  return strides;
}

type Visit = (planes: Axis, rows: Axis, columns: Axis, a: number, b: number, index: number) => void;

const UNIT: Axis = { size: 1, a: 0, b: 0 };

/** Calls `visit` with each box, where it starts in both arrays, and where in `shape` itself. */
export function forEachBox(
  shape: number[],
  aStrides: number[],
  bStrides: number[],
  visit: Visit,
): void {
  const axes: Axis[] = [];
  for (const [index, size] of shape.entries()) {
    if (size === 0) return;
    if (size === 1) continue;
    const axis = { size, a: aStrides[index], b: bStrides[index] };
    const outer = axes.at(-1);
    // Neighbours that both arrays run straight through are one axis.
    if (outer && outer.a === axis.a * size && outer.b === axis.b * size)
      axis.size *= axes.pop()!.size;
    axes.push(axis);
  }
  const [columns, rows, planes] = [axes.pop() ?? UNIT, axes.pop() ?? UNIT, axes.pop() ?? UNIT];
  const walk = (depth: number, a: number, b: number, box: number): void => {
    if (depth === axes.length)
      return visit(planes, rows, columns, a, b, box * planes.size * rows.size * columns.size);
    const axis = axes[depth];
    for (let i = 0; i < axis.size; i++)
      walk(depth + 1, a + i * axis.a, b + i * axis.b, box * axis.size + i);
  };
  walk(0, 0, 0, 0);
}
