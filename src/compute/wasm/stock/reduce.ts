/** TF.js's kernels that sum over an axis: reductions and the matrix product. */
import * as tf from '@tensorflow/tfjs';
import { alias, rowsOf, sizeOf, widthOf } from '../../shapes.ts';
import type { WasmBackend } from '../backend.ts';
import { matmul, matrix, transposed } from '../matmul.ts';
import { STRIP } from '../sizes.as.ts';
import { implementForFloats, runOnCpu } from './borrowed.ts';
import { Reduction } from './operations.as.ts';

type TensorInfo = tf.TensorInfo;
type Axes = number | number[];

/** Takes the middle axis out of x seen as [planes, rows, size]. */
function reduceMiddle(
  wasm: WasmBackend,
  reduction: Reduction,
  x: TensorInfo,
  [planes, rows, size]: number[],
  scale = 1,
): TensorInfo {
  const y = wasm.make([planes * size], x.dtype);
  if (size === 1) {
    wasm.run('reduceRows', planes, rows, { reduction, x, size: rows, scale, y });
  } else {
    const strips = planes * Math.ceil(size / STRIP);
    wasm.run('reduceColumns', strips, 8 * rows, { reduction, x, rows, size, scale, y });
  }
  return y;
}

/** [..., size] -> [size]: the gradient of a bias. */
export function sumOfRows(wasm: WasmBackend, x: TensorInfo): TensorInfo {
  return reduceMiddle(wasm, Reduction.Sum, x, [1, rowsOf(x), widthOf(x)]);
}

/** The mean of all elements, as a scalar. */
export function meanOfAll(wasm: WasmBackend, x: TensorInfo): TensorInfo {
  const size = sizeOf(x);
  return alias(reduceMiddle(wasm, Reduction.Sum, x, [1, size, 1], 1 / size), []);
}

function reduce(
  wasm: WasmBackend,
  reduction: Reduction,
  x: TensorInfo,
  along: Axes,
  keepDims: boolean,
  mean = false,
): TensorInfo {
  const axes = tf.util.parseAxisParam(along, x.shape);
  const shape = [...x.shape];
  let y = x;
  for (let end = shape.length; end > 0; end--) {
    // Neighbouring axes go in one pass.
    let start = end;
    while (axes.includes(start - 1)) start--;
    const sizes = [shape.slice(0, start), shape.slice(start, end), shape.slice(end)].map(
      tf.util.sizeFromShape,
    );
    if (sizes[1] !== 1) y = reduceMiddle(wasm, reduction, y, sizes, mean ? 1 / sizes[1] : 1);
    shape.fill(1, start, end);
  }
  return alias(y, keepDims ? shape : shape.filter((_, axis) => !axes.includes(axis)));
}

implementForFloats<tf.SumAttrs>(tf.Sum, ({ x }, { axis, keepDims }, wasm) =>
  reduce(wasm, Reduction.Sum, x, axis, keepDims),
);
implementForFloats<tf.MeanAttrs>(tf.Mean, ({ x }, { axis, keepDims }, wasm) =>
  reduce(wasm, Reduction.Sum, x, axis, keepDims, true),
);
implementForFloats<tf.MinAttrs>(tf.Min, ({ x }, { axis, keepDims }, wasm) =>
  reduce(wasm, Reduction.Min, x, axis, keepDims),
);
implementForFloats<tf.MaxAttrs>(tf.Max, ({ x }, { reductionIndices, keepDims }, wasm) =>
  reduce(wasm, Reduction.Max, x, reductionIndices, keepDims),
);

implementForFloats<tf.BatchMatMulAttrs>(tf.BatchMatMul, ({ a, b }, attrs, wasm) => {
  if (a.shape.length !== 2 || b.shape.length !== 2)
    return runOnCpu(tf.BatchMatMul, { a, b }, attrs, wasm);
  const left = attrs.transposeA ? transposed(a) : matrix(a);
  const right = attrs.transposeB ? transposed(b) : matrix(b);
  if (left.columns !== right.rows)
    throw new Error(`matMul: [${a.shape}] and [${b.shape}] do not fit.`);
  return matmul(wasm, left, right, [left.rows, right.columns]);
});
