/** TF.js's kernels that fill, convert, cut, join and reorder tensors. */
import * as tf from '@tensorflow/tfjs';
import { alias, sizeOf } from '../../shapes.ts';
import type { WasmBackend } from '../backend.ts';
import { implementStock } from '../implement.ts';
import { forEachBox, stridesOf } from './strides.ts';

type TensorInfo = tf.TensorInfo;

/** Where a walk over a tensor starts, and its step along each axis. */
interface Walk {
  tensor: TensorInfo;
  start: number;
  strides: number[];
}

function walkFrom(tensor: TensorInfo, corner: number[] = []): Walk {
  const strides = stridesOf(tensor.shape);
  return { tensor, strides, start: corner.reduce((sum, at, axis) => sum + at * strides[axis], 0) };
}

function copy(wasm: WasmBackend, shape: number[], source: Walk, target: Walk): void {
  forEachBox(shape, source.strides, target.strides, (planes, rows, columns, from, to) =>
    wasm.run('copyBox', planes.size * rows.size, columns.size, {
      rows: rows.size,
      columns: columns.size,
      source: wasm.addressOf(source.tensor, source.start + from),
      sourcePlane: planes.a,
      sourceRow: rows.a,
      sourceColumn: columns.a,
      target: wasm.addressOf(target.tensor, target.start + to),
      targetPlane: planes.b,
      targetRow: rows.b,
      targetColumn: columns.b,
    }),
  );
}

/** A new tensor of all that a walk passes. */
function collect(wasm: WasmBackend, shape: number[], source: Walk): TensorInfo {
  const y = wasm.make(shape, source.tensor.dtype);
  copy(wasm, shape, source, walkFrom(y));
  return y;
}

export function flipped(wasm: WasmBackend, matrix: TensorInfo): TensorInfo {
  const [rows, columns] = matrix.shape;
  return collect(wasm, [columns, rows], { tensor: matrix, start: 0, strides: [1, columns] });
}

function filled(wasm: WasmBackend, shape: number[], dtype: tf.DataType, value: number): TensorInfo {
  const y = wasm.make(shape, dtype);
  wasm.view(y).fill(value);
  return y;
}

implementStock(tf.Identity, ({ x }) => alias(x));

implementStock<tf.ReshapeAttrs>(tf.Reshape, ({ x }, { shape }) =>
  alias(x, tf.util.inferFromImplicitShape(shape, sizeOf(x))),
);

implementStock<tf.CastAttrs>(tf.Cast, ({ x }, { dtype }, wasm) => {
  if (dtype === x.dtype) return alias(x);
  const y = wasm.make(x.shape, dtype);
  if (x.dtype === 'bool' && dtype === 'float32') {
    copy(wasm, x.shape, walkFrom(x), walkFrom(y));
  } else {
    const values = wasm.view(x);
    wasm.view(y).set(dtype === 'bool' ? values.map((value) => Number(value !== 0)) : values);
  }
  return y;
});

implementStock<tf.FillAttrs>(tf.Fill, (_, { shape, value, dtype }, wasm) =>
  filled(wasm, shape, dtype ?? 'float32', Number(value)),
);
implementStock(tf.ZerosLike, ({ x }, _, wasm) => filled(wasm, x.shape, x.dtype, 0));

implementStock<tf.TransposeAttrs>(tf.Transpose, ({ x }, { perm }, wasm) => {
  const strides = stridesOf(x.shape);
  const shape = perm.map((axis) => x.shape[axis]);
  return collect(wasm, shape, { tensor: x, start: 0, strides: perm.map((axis) => strides[axis]) });
});

implementStock<tf.SliceAttrs>(tf.Slice, ({ x }, { begin, size }, wasm) => {
  const [corner, shape] = tf.slice_util.parseSliceParams(x, begin, size);
  tf.slice_util.assertParamsValid(x, corner, shape);
  return collect(wasm, shape, walkFrom(x, corner));
});

implementStock<tf.SplitVAttrs>(tf.SplitV, ({ x }, attrs, wasm) => {
  const [axis] = tf.util.parseAxisParam(attrs.axis, x.shape);
  const corner = x.shape.map(() => 0);
  return tf.backend_util.prepareSplitSize(x, attrs.numOrSizeSplits, axis).map((size) => {
    const part = collect(wasm, x.shape.with(axis, size), walkFrom(x, corner));
    corner[axis] += size;
    return part;
  });
});

implementStock<tf.ConcatAttrs, TensorInfo[]>(tf.Concat, (parts, attrs, wasm) => {
  const [axis] = tf.util.parseAxisParam(attrs.axis, parts[0].shape);
  const shapes = parts.map(({ shape }) => shape);
  tf.backend_util.assertParamsConsistent(shapes, axis);
  if (parts.some(({ dtype }) => dtype !== parts[0].dtype))
    throw new Error('concat: the types differ.');
  const y = wasm.make(tf.backend_util.computeOutShape(shapes, axis), parts[0].dtype);
  const corner = y.shape.map(() => 0);
  for (const part of parts) {
    copy(wasm, part.shape, walkFrom(part), walkFrom(y, corner));
    corner[axis] += part.shape[axis];
  }
  return y;
});

implementStock<tf.PadV2Attrs>(tf.PadV2, ({ x }, { paddings, constantValue }, wasm) => {
  const shape = x.shape.map((size, axis) => paddings[axis][0] + size + paddings[axis][1]);
  const y = filled(wasm, shape, x.dtype, constantValue);
  const corner = paddings.map(([before]) => before);
  copy(wasm, x.shape, walkFrom(x), walkFrom(y, corner));
  return y;
});
