/** TF.js's element-by-element kernels, for floats. */
import * as tf from '@tensorflow/tfjs';
import { sizeOf } from '../../shapes.ts';
import type { WasmBackend } from '../backend.ts';
import { implementForFloats } from './borrowed.ts';
import { Binary, Unary } from './operations.as.ts';
import { forEachBox, stridesOf } from './strides.ts';

type TensorInfo = tf.TensorInfo;

/** y = operation(x), in place if `y` is `x`. */
export function unary(
  wasm: WasmBackend,
  operation: Unary,
  x: TensorInfo,
  y = wasm.make(x.shape),
  [low, high] = [0, 0],
): TensorInfo {
  wasm.run('unary', sizeOf(x), 2, { operation, x, y, low, high });
  return y;
}

function binary(
  wasm: WasmBackend,
  operation: Binary,
  a: TensorInfo,
  b: TensorInfo,
  dtype: tf.DataType,
): TensorInfo {
  const shape = tf.backend_util.assertAndGetBroadcastShape(a.shape, b.shape);
  const y = wasm.make(shape, dtype);
  const [aStrides, bStrides] = [stridesOf(a.shape, shape.length), stridesOf(b.shape, shape.length)];
  forEachBox(shape, aStrides, bStrides, (planes, rows, columns, aStart, bStart, start) =>
    wasm.run('binary', planes.size * rows.size * columns.size, 1, {
      operation,
      rows: rows.size,
      columns: columns.size,
      a: wasm.addressOf(a, aStart),
      aPlane: planes.a,
      aRow: rows.a,
      aColumn: columns.a,
      b: wasm.addressOf(b, bStart),
      bPlane: planes.b,
      bRow: rows.b,
      bColumn: columns.b,
      y: wasm.addressOf(y, start),
    }),
  );
  return y;
}

const UNARY = [
  'Neg',
  'Abs',
  'Square',
  'Sqrt',
  'Rsqrt',
  'Exp',
  'Log',
  'Tanh',
  'Sigmoid',
  'Softplus',
  'Relu',
  'Elu',
] as const;
const ARITHMETIC = ['Add', 'Sub', 'Multiply', 'RealDiv', 'Maximum', 'Minimum'] as const;
const LOGIC = ['Equal', 'Greater', 'GreaterEqual', 'Less', 'LessEqual', 'LogicalAnd'] as const;

for (const name of UNARY) implementForFloats(name, ({ x }, _, wasm) => unary(wasm, Unary[name], x));
for (const name of ARITHMETIC) {
  implementForFloats(name, ({ a, b }, _, wasm) =>
    binary(wasm, Binary[name], a, b, tf.upcastType(a.dtype, b.dtype)),
  );
}
for (const name of LOGIC) {
  implementForFloats(name, ({ a, b }, _, wasm) => binary(wasm, Binary[name], a, b, 'bool'));
}

implementForFloats<tf.StepAttrs>(tf.Step, ({ x }, { alpha }, wasm) =>
  unary(wasm, Unary.Step, x, undefined, [alpha, 0]),
);

implementForFloats<tf.ClipByValueAttrs>(tf.ClipByValue, ({ x }, attrs, wasm) =>
  unary(wasm, Unary.Clip, x, undefined, [attrs.clipValueMin, attrs.clipValueMax]),
);
