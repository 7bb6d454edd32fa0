/** Plain TF.js ops as models use them, which both backends implement in their own way. */
import * as tf from '@tensorflow/tfjs';
import { Random } from '../../support/random.ts';
import type { Case, Values } from './cases.ts';

type Expression = (...inputs: tf.Tensor[]) => tf.Tensor;

const STEPS: Expression[] = [
  (a, b) => tf.add(a, b),
  (a, b) => tf.mul(tf.sub(a, 0.5), tf.tanh(b)),
  (a, b) => tf.sub(a, tf.mean(b, 0)),
  (a) => tf.transpose(a),
  (a, b) => tf.concat([tf.split(a, 2, 1)[1], tf.split(b, 2, 1)[0]], 1),
  (a, b) => tf.mul(tf.matMul(a, b), 0.1),
];

/** Random steps on earlier results, so that some are shared, some computed early and some never. */
const tangle =
  (seed: number): Expression =>
  (...inputs) => {
    const [random, made] = [new Random(seed), inputs.slice(0, 2)];
    for (let i = 0; i < 16; i++) {
      made.push(random.pick(STEPS)(random.pick(made.slice(-3)), random.pick(made)));
    }
    return tf.addN([...made.slice(0, 2), ...made.slice(-3)]);
  };

const SQUARES = [
  [6, 6],
  [6, 6],
];

const EXPRESSIONS: [name: string, shapes: number[][], expression: Expression][] = [
  ['a tangle', SQUARES, tangle(1)],
  ['another tangle', SQUARES, tangle(2)],
  [
    'broadcasts on both sides',
    [[3, 1, 5], [7, 1], []],
    (a, b, c) => tf.div(tf.sub(tf.mul(a, b), c), tf.add(tf.square(b), 2)),
  ],
  [
    'functions of one tensor',
    [[5, 61]],
    (a) => tf.add(tf.log(tf.add(tf.exp(tf.neg(a)), 1)), tf.rsqrt(tf.sqrt(tf.exp(a)))),
  ],
  [
    'short sums over scattered axes',
    [[3, 4, 5, 2]],
    (a) => tf.sum(tf.square(tf.sub(a, tf.mean(a, [0, 2], true))), -1),
  ],
  [
    'long sums of a product',
    [[301, 3], [3]],
    (a, b) => tf.mul(tf.mean(tf.mul(a, b), 0), tf.mean(tf.sum(a, 1))),
  ],
  [
    'transposes, slices and splits',
    [[4, 6, 5]],
    (a) => {
      const [first, second] = tf.split(tf.transpose(a, [2, 0, 1]), [4, 2], -1);
      return tf.mul(tf.slice(first, [0, 1, 1], [5, 1, 2]), second);
    },
  ],
  [
    'joins along any axis',
    [
      [2, 3, 4],
      [2, 1, 4],
    ],
    (a, b) => tf.concat([tf.concat([b, tf.neg(a), b], 1), tf.ones([2, 5, 3])], -1),
  ],
  [
    'more tensors than a shader can bind',
    [[9, 2]],
    (a) => {
      const rows = tf.split(a, 9);
      return tf.mul(
        tf.concat(rows.toReversed()),
        rows.reduce((sum, row) => tf.add(sum, row)),
      );
    },
  ],
  [
    'masks and whole numbers as floats',
    [[7, 3]],
    (a) => tf.mul(tf.minimum(tf.maximum(a, -0.5), 0.7), tf.range(0, 3, 1, 'int32')),
  ],
  [
    'small products, transposed every way',
    [
      [5, 7],
      [3, 5],
    ],
    (a, b) => tf.matMul(tf.matMul(tf.neg(a), b, true, true), tf.square(b)),
  ],
  [
    'products, and ops that are left to TF.js',
    [
      [5, 67],
      [5, 3],
    ],
    (a, b) => tf.relu(tf.mul(tf.matMul(tf.matMul(a, b, true), b, false, true), 0.1)),
  ],
];

export function arithmeticCases(random: Random): Case[] {
  const normal = (shape: number[]): Values => ({
    shape,
    data: Array.from({ length: tf.util.sizeFromShape(shape) }, () => random.normal()),
  });
  return EXPRESSIONS.map(([name, shapes, expression]) => ({
    name,
    quick: name === 'long sums of a product',
    inputs: Object.fromEntries(shapes.map((shape, i) => ['abc'[i], normal(shape)])),
    call: (_, { a, b, c }) => expression(a, b, c),
  }));
}
