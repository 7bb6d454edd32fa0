/**
 * The plain TF.js ops that models put between the fused ones, as formulas (see formulas.ts).
 * All other ops, and most of these on integers, are left to TF.js's own kernels.
 */
import * as tf from '@tensorflow/tfjs';
import '@tensorflow/tfjs-backend-webgpu';
import { chunked } from '../../support/arrays.ts';
import { sizeOf } from '../shapes.ts';
import { MOST_READS } from './formulas.ts';
import type { Gpu } from './gpu.ts';
import { eachColumn, eachRow } from './jobs.ts';
import { product } from './product.ts';
import type { Axis, Script } from './script.ts';

type TensorInfo = tf.TensorInfo;

const { backend_util: shapes, slice_util: slices } = tf;

/** A sum of up to this many terms is left to one lane, inside whichever shader needs it. */
const SHORT_SUM = 64;
/** So is a product of such sums, up to this many multiplications. */
const SMALL_PRODUCT = 2 ** 18;

/** `kernel` may give null, to leave a call to TF.js after all. */
function replace<Attrs = object>(
  kernelName: string,
  kernel: (inputs: TensorInfo[], attrs: Attrs, gpu: Gpu) => TensorInfo | TensorInfo[] | null,
  dtypes: tf.DataType[] = ['float32'],
): void {
  const stock = tf.getKernel(kernelName, 'webgpu');
  tf.unregisterKernel(kernelName, 'webgpu');
  tf.registerKernel({
    ...stock,
    kernelFunc(call) {
      const gpu = call.backend as Gpu;
      const inputs: TensorInfo[] = [];
      let fit = true;
      for (const x of Object.values(call.inputs)) {
        inputs.push(gpu.formulas.operand(x!));
        fit &&= dtypes.includes(x!.dtype) && sizeOf(x!) > 0;
      }
      const ours = fit && kernel(inputs, call.attrs as Attrs, gpu);
      return ours || stock.kernelFunc(call);
    },
  });
}

/** The axes of a tensor as it lies in memory. */
function axesOf(shape: number[]): Axis[] {
  const strides = [...tf.util.computeStrides(shape), 1];
  return shape.map((size, axis) => ({ size, stride: strides[axis] }));
}

function stretched({ shape }: TensorInfo, to: number[]): Axis[] {
  const own = axesOf([...to.slice(shape.length).fill(1), ...shape]);
  return to.map((size, axis) => ({ size, stride: own[axis].size === 1 ? 0 : own[axis].stride }));
}

const broadcast = (a: number[], b: number[]): number[] =>
  b.length === 0 || tf.util.arraysEqual(a, b) ? a : shapes.assertAndGetBroadcastShape(a, b);

const ELEMENTWISE: Record<string, (a: string, b: string) => string> = {
  [tf.Add]: (a, b) => `${a} + ${b}`,
  [tf.Sub]: (a, b) => `${a} - ${b}`,
  [tf.Multiply]: (a, b) => `${a} * ${b}`,
  [tf.RealDiv]: (a, b) => `${a} / ${b}`,
  [tf.Neg]: (a) => `-${a}`,
  [tf.Square]: (a) => `${a} * ${a}`,
  [tf.Relu]: (a) => `select(${a}, 0.0, ${a} < 0.0)`,
  [tf.Sqrt]: (a) => `sqrt(${a})`,
  [tf.Rsqrt]: (a) => `inverseSqrt(${a})`,
  [tf.Exp]: (a) => `exp(${a})`,
  [tf.Log]: (a) => `log(${a})`,
};

for (const [name, expression] of Object.entries(ELEMENTWISE)) {
  replace(name, (inputs, _, gpu) => {
    const operands = inputs.map((x) => gpu.knownNumber(x) ?? x);
    // TF.js works these out on the processor.
    if (operands.every((operand) => typeof operand === 'number')) return null;
    const shape = inputs.map((x) => x.shape).reduce(broadcast);
    const size = sizeOf({ shape });
    const smaller = operands.map((x) => typeof x !== 'number' && sizeOf(x) < size);
    return gpu.formulas.defer(shape, {
      operands,
      rereads: smaller.includes(true),
      at(index, script) {
        const [a, b] = operands.map((x, i) =>
          script.element(x, smaller[i] ? script.place(index, stretched(inputs[i], shape)) : index),
        );
        return expression(a, b);
      },
    });
  });
}

replace<tf.FillAttrs>(tf.Fill, (_, { shape, value, dtype }, gpu) => {
  if (dtype !== 'float32' || !Number.isFinite(value)) return null;
  const at = (index: string, script: Script): string => script.element(value as number, index);
  return gpu.formulas.defer(shape, { operands: [], at });
});

// TF.js would only relabel the integers, and our shaders would read their bits as floats.
replace<tf.CastAttrs>(
  tf.Cast,
  ([x], { dtype }, gpu) => {
    const at = (index: string, script: Script): string => `f32(${script.element(x, index)})`;
    return dtype === 'float32' ? gpu.formulas.defer(x.shape, { operands: [x], at }) : null;
  },
  ['int32', 'bool'],
);

/** The elements of `x` that a walk from `first` along `axes` passes. */
function view(gpu: Gpu, x: TensorInfo, axes: Axis[], first = 0): TensorInfo {
  const at = (index: string, script: Script): string =>
    script.element(x, script.let(`${script.size(first)} + ${script.place(index, axes)}`));
  const shape = axes.map(({ size }) => size);
  return gpu.formulas.defer(shape, { operands: [x], at })!;
}

function slice(gpu: Gpu, x: TensorInfo, begin: number[], sizes: number[]): TensorInfo {
  const axes = axesOf(x.shape).map(({ stride }, axis) => ({ size: sizes[axis], stride }));
  const first = axes.reduce((sum, { stride }, axis) => sum + begin[axis] * stride, 0);
  return view(gpu, x, axes, first);
}

replace<tf.TransposeAttrs>(tf.Transpose, ([x], { perm }, gpu) => {
  const axes = perm.map((axis) => axesOf(x.shape)[axis]);
  return view(gpu, x, axes);
});

replace<tf.SliceAttrs>(tf.Slice, ([x], attrs, gpu) => {
  const [begin, sizes] = slices.parseSliceParams(x, attrs.begin, attrs.size);
  slices.assertParamsValid(x, begin, sizes);
  return slice(gpu, x, begin, sizes);
});

replace<tf.SplitVAttrs>(tf.SplitV, ([x], attrs, gpu) => {
  const [axis] = tf.util.parseAxisParam(attrs.axis, x.shape);
  const begin = x.shape.map(() => 0);
  return shapes.prepareSplitSize(x, attrs.numOrSizeSplits, axis).map((size) => {
    const part = slice(gpu, x, begin, x.shape.with(axis, size));
    begin[axis] += size;
    return part;
  });
});

replace<tf.ConcatAttrs>(tf.Concat, (parts, attrs, gpu) => {
  const [axis] = tf.util.parseAxisParam(attrs.axis, parts[0].shape);
  shapes.assertParamsConsistent(
    parts.map(({ shape }) => shape),
    axis,
  );
  if (parts.length <= MOST_READS || parts.length > 2 * MOST_READS) return join(gpu, parts, axis);
  // A step's losses, say.
  const halves = chunked(parts, MOST_READS).map((some) => join(gpu, some, axis)!);
  const whole = join(gpu, halves, axis);
  gpu.free(...halves);
  return whole;
});

function join(gpu: Gpu, parts: TensorInfo[], axis: number): TensorInfo | null {
  const partShapes = parts.map(({ shape }) => shape);
  const shape = shapes.computeOutShape(partShapes, axis);
  const widthOf = (some: number[]): number => tf.util.sizeFromShape(some.slice(axis));
  return gpu.formulas.defer(shape, {
    operands: parts,
    at(index, script) {
      const [width, value] = [script.size(widthOf(shape)), script.name()];
      const row = script.let(`${index} / ${width}`);
      let column = script.let(`${index} % ${width}`);
      script.statements += `var ${value} = 0.0;`;
      for (const part of parts) {
        const own = script.size(widthOf(part.shape));
        script.statements += `if (${column} < ${own}) {`;
        const element = script.element(part, script.let(`${row} * ${own} + ${column}`));
        script.statements += `${value} = ${element}; }`;
        // Once its part is passed this wraps round, to be larger than any width.
        column = script.let(`${column} - ${own}`);
      }
      return value;
    },
  });
}

for (const name of [tf.Sum, tf.Mean]) {
  replace<tf.SumAttrs>(name, ([x], { axis, keepDims }, gpu) => {
    const summed = tf.util.parseAxisParam(axis, x.shape);
    const [outer, inner] = [false, true].map((isSummed) =>
      axesOf(x.shape).filter((_, i) => summed.includes(i) === isSummed),
    );
    const lean = outer.map(({ size }) => size);
    const shape = keepDims ? x.shape.map((size, i) => (summed.includes(i) ? 1 : size)) : lean;
    const terms = sizeOf(x) / sizeOf({ shape });
    const divisor = name === tf.Mean ? terms : 1;

    const total = (index: string, head: (step: string) => string, script: Script): string => {
      const start = script.place(index, outer);
      const sum = script.sum(head, (step) =>
        script.element(x, script.let(`${start} + ${script.place(step, inner)}`)),
      );
      return `${sum} / ${script.element(divisor, index)}`;
    };
    if (terms <= SHORT_SUM) {
      const at = (index: string, script: Script): string =>
        total(index, script.upTo(terms), script);
      return gpu.formulas.defer(shape, { operands: [x], loops: true, at });
    }

    const compute = (y: TensorInfo): void => {
      const script = gpu.formulas.script();
      const share = total('row', eachColumn, script);
      const { read, words, statements } = script;
      const body = /* wgsl */ `
        ${statements}
        let total = teamSum(${share}, lane, team);
        if (leads) { y[row] = total; }`;
      gpu.run({ name: 'sum', read, write: { y }, words, jobs: [eachRow(sizeOf(y), terms, body)] });
    };
    return gpu.formulas.postpone(shape, { operands: [x], compute });
  });
}

// TF.js picks among four shaders by size, and would compile another in the middle of a run.
replace<tf.BatchMatMulAttrs>(tf.BatchMatMul, ([a, b], { transposeA, transposeB }, gpu) => {
  const [M, K] = transposeA ? a.shape.toReversed() : a.shape;
  const [depth, N] = transposeB ? b.shape.toReversed() : b.shape;
  if (a.shape.length !== 2 || b.shape.length !== 2 || depth !== K) return null;
  if (K <= SHORT_SUM && M * N * K <= SMALL_PRODUCT) {
    const [aStrides, bStrides] = [transposeA ? [1, M] : [K, 1], transposeB ? [K, 1] : [1, N]];
    const at = (index: string, script: Script): string => {
      const factor = (x: TensorInfo, own: string, k: string, [stride, kStride]: number[]): string =>
        script.element(
          x,
          script.let(`${own} * ${script.size(stride)} + ${k} * ${script.size(kStride)}`),
        );
      const [m, n] = ['/', '%'].map((by) => script.let(`${index} ${by} ${script.size(N)}`));
      return script.sum(
        script.upTo(K),
        (k) => `${factor(a, m, k, aStrides)} * ${factor(b, n, k, bStrides)}`,
      );
    };
    return gpu.formulas.defer([M, N], { operands: [a, b], loops: true, at });
  }
  const y = gpu.tensor([M, N]);
  const job = product({
    shape: { M, N, K },
    left: transposeA
      ? { at: 'a(k * M + m)', along: 'm', four: true }
      : { at: 'a(m * K + k)', along: 'k', four: true },
    right: transposeB
      ? { at: 'b(n * K + k)', along: 'k', four: true }
      : { at: 'b(k * N + n)', along: 'n', four: true },
    store: 'y[m * N + n] = value;',
  });
  gpu.run({ name: 'matMul', fours: { a, b }, write: { y }, jobs: [job] });
  return y;
});
