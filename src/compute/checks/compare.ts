/** Runs a case forward and backward, and holds the results to expected ones. */
import * as tf from '@tensorflow/tfjs';
import type { Case, Ops, Values } from './cases.ts';

export type Results = Record<string, Values>;

/** Without it, TF.js prints advice the first time that its plain JavaScript backend is used. */
tf.env().set('PROD', true);

export function tensorsOf(values: Record<string, Values> = {}): Record<string, tf.Tensor> {
  return Object.fromEntries(
    Object.entries(values).map(([name, { data, shape, dtype }]) => [
      name,
      tf.tensor(Array.from(data), shape, dtype),
    ]),
  );
}

export async function valuesOf(tensors: Record<string, tf.Tensor>): Promise<Results> {
  const reads = Object.entries(tensors).map(async ([name, tensor]) => [
    name,
    { shape: tensor.shape, data: await tensor.data() },
  ]);
  return Object.fromEntries(await Promise.all(reads));
}

/** The output, and the gradients of `sum(output cos(index))` with respect to the wanted inputs. */
export async function evaluate(
  test: Case,
  ops: Ops,
  wanted = Object.keys(test.inputs),
): Promise<Results> {
  const results = tf.tidy(() => {
    const tensors = tensorsOf({ ...test.inputs, ...test.constants });
    if (wanted.length === 0) return { output: test.call(ops, tensors) };
    const { shape, size } = test.call(ops, tensors);
    const dy = Float32Array.from({ length: size }, (_, index) => Math.cos(index));
    const { value, grads } = tf.valueAndGrads(() => test.call(ops, tensors))(
      wanted.map((name) => tensors[name]),
      tf.tensor(dy, shape),
    );
    return { output: value, ...Object.fromEntries(wanted.map((name, i) => [name, grads[i]])) };
  });
  return valuesOf(results).finally(() => tf.dispose(results));
}

/** Runs `work` on TF.js's own JavaScript backend, which shares no code with ours. */
export async function onReference<T>(work: () => Promise<T>): Promise<T> {
  const backend = tf.getBackend();
  await tf.setBackend('cpu');
  try {
    return await work();
  } finally {
    await tf.setBackend(backend);
  }
}

const brief = (value: number): number => Number(value.toPrecision(6));

/** Every actual result must be there in `expected`, within a share of that tensor's typical size. */
export function assertClose(actual: Results, expected: Results, tolerance = 5e-5): void {
  for (const [name, { shape, data }] of Object.entries(actual)) {
    const truth = Array.from(expected[name].data);
    if (!tf.util.arraysEqual(shape, expected[name].shape) || data.length !== truth.length) {
      throw new Error(`${name} is ${data.length} of [${shape}], not [${expected[name].shape}]`);
    }
    const typical = Math.sqrt(truth.reduce((sum, value) => sum + value * value, 0) / truth.length);
    const at = truth.findIndex(
      (value, i) => !(Math.abs(data[i] - value) <= tolerance * (typical + Math.abs(value)) + 1e-6),
    );
    if (at >= 0) throw new Error(`${name}[${at}] is ${brief(data[at])}, not ${brief(truth[at])}`);
  }
}
