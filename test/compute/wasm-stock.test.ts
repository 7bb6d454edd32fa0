/** Holds the `wasm` backend's stock ops to TF.js's own JavaScript backend, on shapes drawn at random. */
import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { startWasm } from '../../src/compute/wasm/start.ts';
import { Random } from '../../src/support/random.ts';
import { assertClose, onReference, valuesOf } from '../../src/compute/checks/compare.ts';

beforeAll(() => startWasm(2));

/** Gives tensors of any shape, with ties among their values, the same on both backends. */
type Draw = (shape: number[]) => tf.Tensor;

async function resultsOf(work: (draw: Draw) => Record<string, tf.Tensor>) {
  const random = new Random(3);
  const value = () => (random.uniform() < 0.2 ? random.below(3) - 1 : 2 * random.normal());
  const draw = (shape) =>
    tf.tensor(Float32Array.from({ length: tf.util.sizeFromShape(shape) }, value), shape);
  const before = tf.backend().numDataIds();
  const tensors = tf.tidy(() => work(draw));
  const types = Object.values(tensors).map(({ dtype }) => dtype);
  const values = await valuesOf(tensors);
  tf.dispose(tensors);
  return { values, types, leaked: tf.backend().numDataIds() - before };
}

function agrees<T>(
  name: string,
  given: fc.Arbitrary<T>,
  work: (given: T, draw: Draw) => Record<string, tf.Tensor>,
) {
  const property = fc.asyncProperty(given, async (value) => {
    const expected = await onReference(() => resultsOf((draw) => work(value, draw)));
    const { values, types, leaked } = await resultsOf((draw) => work(value, draw));
    assertClose(values, expected.values);
    expect({ types, leaked }).toEqual({ types: expected.types, leaked: 0 });
  });
  test(name, () => fc.assert(property, { seed: 1, numRuns: 40 }));
}

const shapes = fc
  .array(fc.constantFrom(1, 2, 3, 4, 5, 17), { minLength: 1, maxLength: 5 })
  .filter((shape) => tf.util.sizeFromShape(shape) < 2000);
const axesOf = (shape) => shape.map((_, axis) => axis);
/** A shape, and something that depends on it. */
const withShape = <T>(other: (shape: number[]) => fc.Arbitrary<T>) =>
  shapes.chain((shape) => fc.tuple(fc.constant(shape), other(shape)));
const opNamed = (name: string) => Reflect.get(tf, name);
const each = (names: string, call) =>
  Object.fromEntries(names.split(' ').map((name) => [name, call(opNamed(name))]));

agrees('functions of one element', shapes, (shape, draw) => {
  const x = draw(shape);
  const positive = tf.add(tf.abs(x), 1e-3);
  return {
    ...each('neg abs square exp tanh sigmoid softplus relu elu onesLike zerosLike', (op) => op(x)),
    ...each('sqrt rsqrt log', (op) => op(positive)),
    step: tf.step(x, 0.25),
    clip: tf.clipByValue(x, -1, 0.5),
    whole: tf.cast(x, 'int32'),
    truth: tf.cast(x, 'bool'),
  };
});

const shrunk = (shape) =>
  fc
    .tuple(fc.nat(shape.length), ...shape.map((size) => fc.constantFrom(1, size, size)))
    .map(([dropped, ...sizes]) => sizes.slice(dropped));

agrees(
  'functions of two, broadcast',
  withShape((shape) => fc.tuple(shrunk(shape), shrunk(shape))),
  ([, pair], draw) => {
    const [a, b] = pair.map(draw);
    return {
      ...each('add sub mul maximum minimum equal greater greaterEqual less lessEqual', (op) =>
        op(a, b),
      ),
      div: tf.div(a, tf.add(tf.abs(b), 0.5)),
      both: tf.cast(tf.logicalAnd(tf.greater(a, 0), tf.less(b, 0)), 'float32'),
      where: tf.where(tf.greater(a, b), a, b),
      wholeNumbers: tf.mul(tf.cast(a, 'int32'), tf.cast(b, 'int32')),
    };
  },
);

agrees(
  'reductions',
  withShape((shape) => fc.tuple(fc.subarray(axesOf(shape), { minLength: 1 }), fc.boolean())),
  ([shape, [axes, keep]], draw) => {
    const x = tf.add(draw(shape), 5);
    return each('sum mean max min', (op) => op(x, axes, keep));
  },
);

agrees(
  'transposes',
  withShape((shape) => fc.shuffledSubarray(axesOf(shape), { minLength: shape.length })),
  ([shape, order], draw) => ({ y: tf.transpose(draw(shape), order) }),
);

agrees(
  'cutting and joining',
  withShape((shape) =>
    fc.tuple(fc.nat(shape.length - 1), ...shape.map((size) => fc.nat(size - 1))),
  ),
  ([shape, [axis, ...corner]], draw) => {
    const x = draw(shape);
    const longer = tf.concat([x, draw(shape.with(axis, 3)), x], axis);
    const [head, tail] = tf.split(longer, [2, longer.shape[axis] - 2], axis);
    return {
      head,
      tail,
      slice: tf.slice(x, corner),
      pad: tf.pad(
        x,
        corner.map((at) => [at % 3, at % 2]),
        7,
      ),
      tile: tf.tile(
        x,
        corner.map((at) => 1 + (at % 2)),
      ),
      stack: tf.stack([x, tf.neg(x)], axis),
    };
  },
);

const side = fc.oneof(fc.integer({ min: 1, max: 20 }), fc.constantFrom(33, 131));
const depths = fc.oneof(side, fc.constantFrom(384, 385, 800));

agrees(
  'matrix products',
  fc.tuple(side, side, depths, fc.boolean(), fc.boolean()),
  ([rows, columns, depth, flipA, flipB], draw) => {
    const a = draw(flipA ? [depth, rows] : [rows, depth]);
    const b = draw(flipB ? [columns, depth] : [depth, columns]);
    return { y: tf.matMul(a, b, flipA, flipB) };
  },
);

test('infinities, NaN and the ends of the float range come out as in JavaScript', () => {
  const values = [NaN, Infinity, -Infinity, 0, 1e-40, 1e-30, 88.5, 90, -95, -110, 3e38, -3e38];
  const formulas = {
    exp: Math.exp,
    log: Math.log,
    tanh: Math.tanh,
    sqrt: Math.sqrt,
    sigmoid: (x) => 1 / (1 + Math.exp(-x)),
    relu: (x) => Math.max(x, 0),
  };
  for (const [name, formula] of Object.entries(formulas)) {
    const results = opNamed(name)(values).dataSync();
    const wrong = values.filter((x, i) => {
      const truth = Math.fround(formula(Math.fround(x)));
      return (
        !Object.is(results[i], truth) &&
        !(Math.abs(results[i] / truth - 1) < 1e-6 || Math.abs(results[i] - truth) < 1e-17)
      );
    });
    expect(wrong, name).toEqual([]);
  }
});
