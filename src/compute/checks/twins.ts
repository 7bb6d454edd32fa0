/** Each fused op again, slowly, in stock TF.js: the specification that both backends are held to. */
import * as tf from '@tensorflow/tfjs';
import type { AdamCall } from '../ops/adam/op.ts';
import type { AttentionWeightsArguments } from '../ops/attention-weights/op.ts';
import { dropoutHash } from '../ops/dropout/op.ts';
import { widthOf } from '../shapes.ts';
import { layoutOf, type AdaptedLayer, type Layout } from '../ops/index.ts';
import { range } from '../../support/arrays.ts';
import type { GruAttrs, GruInputs } from '../ops/gru/op.ts';
import type { Activation } from '../ops/linear/op.ts';
import { UNIT_LENGTH_EPSILON } from '../ops/unit-length/op.ts';

/** The Adam update in stock ops. */
export interface AdamState {
  weight: tf.Tensor;
  mean: tf.Tensor;
  variance: tf.Tensor;
  rate: number;
}

/** Gives new states, where the kernels write in place. */
export function adamUpdate(
  states: AdamState[],
  gradients: tf.Tensor[],
  call: Omit<AdamCall, 'slots'>,
): AdamState[] {
  const { clip, beta1, beta2, epsilon, decay, stepSize, varianceScale } = call;
  const norm = tf.sqrt(tf.addN(gradients.map((gradient) => tf.sum(tf.square(gradient)))));
  const shrink = clip === null ? 1 : tf.minimum(1, tf.div(clip, tf.add(norm, 1e-6)));
  return states.map((state, i) => {
    const gradient = tf.mul(gradients[i], shrink);
    const mean = tf.add(tf.mul(beta1, state.mean), tf.mul(1 - beta1, gradient));
    const variance = tf.add(tf.mul(beta2, state.variance), tf.mul(1 - beta2, tf.square(gradient)));
    const direction = tf.div(mean, tf.add(tf.mul(tf.sqrt(variance), varianceScale), epsilon));
    const weight = tf.sub(tf.mul(decay, state.weight), tf.mul(state.rate * stepSize, direction));
    return { ...state, weight, mean, variance };
  });
}

export function attend(weights: tf.Tensor, values: tf.Tensor): tf.Tensor {
  const [batch, heads, time] = weights.shape;
  const mixed = tf.matMul(weights, splitHeads(values, heads)); // [batch, heads, time, size]
  return tf.reshape(tf.transpose(mixed, [0, 2, 1, 3]), [batch, time, -1]);
}

/** [batch, time, heads * size] -> [batch, heads, time, size] */
function splitHeads(x: tf.Tensor, heads: number): tf.Tensor {
  const [batch, time] = x.shape;
  return tf.transpose(tf.reshape(x, [batch, time, heads, -1]), [0, 2, 1, 3]);
}

export function attentionWeights(given: AttentionWeightsArguments): tf.Tensor {
  const { queries, keys, lengths, bias, heads, scale } = given;
  const [batch, source] = keys.shape;
  const products = tf.matMul(splitHeads(queries, heads), splitHeads(keys, heads), false, true);
  const scores = tf.add(tf.mul(products, scale), bias ?? 0); // [batch, heads, time, source]
  const positions = tf.range(0, source, 1, 'int32');
  const real = tf.cast(tf.less(positions, tf.reshape(lengths, [batch, 1, 1, 1])), 'float32');
  return tf.mul(real, tf.softmax(tf.add(scores, tf.mul(tf.sub(1, real), -1e9))));
}

export function crossEntropy(logits: tf.Tensor, targets: tf.Tensor): tf.Scalar {
  return tf.neg(tf.mean(tf.sum(tf.mul(targets, tf.logSoftmax(logits)), 1)));
}

export function dropout(x: tf.Tensor, rate: number, seed: number): tf.Tensor {
  const kept = Float32Array.from({ length: x.size }, (_, index) =>
    Number(dropoutHash(seed, index) >= Math.floor(rate * 2 ** 32)),
  );
  return tf.div(tf.mul(x, tf.tensor(kept, x.shape)), 1 - rate);
}

/** [ids, classes], with a row of zeros for an id that is no class. */
export function oneHot(ids: tf.Tensor, classes: number): tf.Tensor {
  const matches = tf.equal(tf.reshape(ids, [-1, 1]), tf.range(0, classes, 1, 'int32'));
  return tf.cast(matches, 'float32');
}

export function embedding(table: tf.Tensor, ids: tf.Tensor): tf.Tensor {
  return tf.reshape(tf.matMul(oneHot(ids, table.shape[0]), table), [...ids.shape, widthOf(table)]);
}

const blend = (share: tf.Tensor, a: tf.Tensor, b: tf.Tensor): tf.Tensor =>
  tf.add(tf.mul(share, a), tf.mul(tf.sub(1, share), b));

export function gru(given: GruInputs & Partial<GruAttrs>): tf.Tensor {
  const { inputs, weight, bias, initial, lengths, reverse } = given;
  const [batch, time] = inputs.shape;
  const outputs: tf.Tensor[] = [];
  let state = initial ?? tf.zeros([batch, weight.shape[0] / 3]);
  for (const t of reverse ? range(time).toReversed() : range(time)) {
    const input = tf.reshape(tf.slice(inputs, [0, t], [batch, 1]), [batch, -1]);
    const [inputR, inputZ, inputN] = tf.split(input, 3, 1);
    const [stateR, stateZ, stateN] = tf.split(linear(state, weight, bias), 3, 1);
    const reset = tf.sigmoid(tf.add(inputR, stateR));
    const update = tf.sigmoid(tf.add(inputZ, stateZ));
    const candidate = tf.tanh(tf.add(inputN, tf.mul(reset, stateN)));
    const alive = tf.cast(tf.greater(tf.reshape(lengths, [-1, 1]), t), 'float32'); // [batch, 1]
    state = blend(alive, blend(update, state, candidate), state);
    outputs[t] = tf.mul(alive, state);
  }
  return tf.stack(outputs, 1);
}

export function layerNorm(
  x: tf.Tensor,
  gain: tf.Tensor,
  bias: tf.Tensor | null,
  epsilon: number,
  residual: tf.Tensor | null = null,
): tf.Tensor {
  const sum = tf.add(x, residual ?? 0);
  const centred = bias ? tf.sub(sum, tf.mean(sum, -1, true)) : sum;
  const deviation = tf.sqrt(tf.add(tf.mean(tf.square(centred), -1, true), epsilon));
  return tf.add(tf.mul(tf.div(centred, deviation), gain), bias ?? 0);
}

export function likelyWords(logits: tf.Tensor, asked: tf.Tensor, k: number): tf.Tensor {
  const [rows, words] = logits.shape;
  const probabilities = tf.reshape(tf.softmax(logits), [rows, 1, words]);
  const probabilitiesOf = (ids: tf.Tensor): tf.Tensor =>
    tf.sum(tf.mul(probabilities, tf.reshape(oneHot(ids, words), [...ids.shape, words])), 2);
  const best = tf.topk(logits, k).indices; // [rows, k]
  return tf.concat([tf.cast(best, 'float32'), probabilitiesOf(best), probabilitiesOf(asked)], 1);
}

const ACTIVATIONS: Record<Activation, (x: tf.Tensor) => tf.Tensor> = {
  tanh: tf.tanh,
  sigmoid: tf.sigmoid,
  elu: tf.elu,
  relu: tf.relu,
  gelu: (x) => tf.mul(tf.mul(x, 0.5), tf.add(1, tf.erf(tf.div(x, Math.SQRT2)))),
};

export function linear(
  x: tf.Tensor,
  weight: tf.Tensor,
  bias: tf.Tensor | null,
  activation?: Activation,
): tf.Tensor {
  const product = tf.matMul(tf.reshape(x, [-1, widthOf(x)]), weight, false, true); // [rows, out]
  const y = tf.reshape(tf.add(product, bias ?? 0), [...x.shape.slice(0, -1), weight.shape[0]]);
  return activation ? ACTIVATIONS[activation](y) : y;
}

export function targetLogProb(
  x: tf.Tensor,
  weight: tf.Tensor,
  bias: tf.Tensor,
  targets: tf.Tensor,
): tf.Tensor {
  const [words] = weight.shape;
  const logProbs = tf.logSoftmax(tf.reshape(linear(x, weight, bias), [-1, words]));
  return tf.reshape(tf.sum(tf.mul(logProbs, oneHot(targets, words)), 1), targets.shape);
}

export function unitLength(x: tf.Tensor): tf.Tensor {
  return tf.div(x, tf.sqrt(tf.add(tf.sum(tf.square(x), -1, true), UNIT_LENGTH_EPSILON)));
}

export function adaptedLinear(
  x: tf.Tensor,
  { weight, down, up }: AdaptedLayer,
  residual: tf.Tensor | null = null,
): tf.Tensor {
  return tf.add(linear(x, tf.add(weight, tf.matMul(up, down)), null), residual ?? 0);
}

export function gatedGelu(gate: tf.Tensor, x: tf.Tensor): tf.Tensor {
  const inner = tf.add(gate, tf.mul(0.044715, tf.mul(gate, tf.square(gate))));
  return tf.mul(
    tf.mul(tf.mul(gate, 0.5), tf.add(1, tf.tanh(tf.mul(inner, Math.sqrt(2 / Math.PI))))),
    x,
  );
}

export { layoutOf };

export function packedAttention(
  { queries, keys, values }: Record<'queries' | 'keys' | 'values', tf.Tensor>,
  layout: Layout,
  heads: number,
  bias: tf.Tensor | null = null,
): tf.Tensor {
  const spans = layout.spans.arraySync() as number[][];
  const table = bias?.arraySync() as number[][] | undefined;
  const reach = (bias?.shape[1] ?? 0) >> 1;
  const sentences = spans.map(([firstQuery, time, firstKey, source]) => {
    const rowsOf = (x: tf.Tensor, first: number, count: number): tf.Tensor =>
      tf.expandDims(tf.slice(x, first, count));
    const biases = table?.map((ofHead) =>
      range(time).map((query) =>
        range(source).map((key) => {
          const distance = key - (source - time + query);
          return ofHead[reach + Math.max(-reach, Math.min(reach, distance))];
        }),
      ),
    );
    const weights = attentionWeights({
      queries: rowsOf(queries, firstQuery, time),
      keys: rowsOf(keys, firstKey, source),
      lengths: tf.tensor1d([source], 'int32'),
      bias: biases && tf.tensor([biases]),
      heads,
      scale: 1,
    });
    return tf.reshape(attend(weights, rowsOf(values, firstKey, source)), [time, -1]);
  });
  return tf.concat(sentences);
}
