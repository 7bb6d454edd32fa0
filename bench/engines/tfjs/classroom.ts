/** Attentive ADNet in stock TF.js ops. */
import * as tf from '@tensorflow/tfjs';
import { type NamedArrays, range } from '../../../src/support/arrays.ts';
import type { Classroom, Prepared } from '../../workloads/classroom.ts';
import { mapValues } from '../engine.ts';
import { classroomWeights } from '../weights.ts';

type Weights = Record<string, tf.Variable>;
type Batch = Prepared<tf.Tensor, tf.Tensor>;

const CRITICS = ['discriminator', 'motivator'] as const;

const crossEntropy = (logits: tf.Tensor, truth: tf.Tensor | number): tf.Scalar =>
  tf.logSoftmax(logits).mul(truth).sum(1).mean<tf.Scalar>().neg();
const unit = (x: tf.Tensor): tf.Tensor => x.mul(x.square().sum(1, true).rsqrt());
const lookUp = ({ table }: Weights, ids: tf.Tensor): tf.Tensor =>
  tf.gather(table, ids.flatten()).reshape([...ids.shape, -1]);

function dense(weights: Weights, name: string, x: tf.Tensor): tf.Tensor {
  const y = x.reshape([-1, x.shape.at(-1)!]).matMul(weights[`${name}.weight`]);
  return y.add(weights[`${name}.bias`]).reshape([...x.shape.slice(0, -1), -1]);
}

/** The state at each position, from inputs that are already projected. */
function gru(
  weights: Weights,
  name: string,
  projected: tf.Tensor,
  state: tf.Tensor,
  { present, reverse }: { present?: tf.Tensor; reverse?: boolean } = {},
): tf.Tensor[] {
  const inputs = tf.unstack(projected, 1);
  const alive = present && tf.split(present, inputs.length, 1);
  const states: tf.Tensor[] = [];
  for (const t of reverse ? range(inputs.length).toReversed() : range(inputs.length)) {
    const [inputR, inputZ, inputN] = tf.split(inputs[t], 3, 1);
    const [stateR, stateZ, stateN] = tf.split(dense(weights, `${name}.state`, state), 3, 1);
    const candidate = inputR.add(stateR).sigmoid().mul(stateN).add(inputN).tanh();
    const change = inputZ.add(stateZ).neg().sigmoid().mul(candidate.sub(state));
    states[t] = state = state.add(alive ? change.mul(alive[t]) : change);
  }
  return states;
}

function encode(weights: Weights, { ids, masks: { present, keepSource } }: Batch): tf.Tensor[] {
  const words = lookUp(weights, ids.source).mul(keepSource);
  const [forward, backward] = ['forward', 'backward'].map((name) => {
    const blank = tf.zeros([words.shape[0], weights[`${name}.state.weight`].shape[0]]);
    const options = { present, reverse: name === 'backward' };
    return gru(weights, name, dense(weights, `${name}.input`, words), blank, options);
  });
  const states = tf.concat([tf.stack(forward, 1), tf.stack(backward, 1)], 2);
  const tokens = dense(weights, 'content', states).tanh();
  const content = tokens.mul(present.expandDims(2)).sum(1).div(present.sum(1, true));
  const style = dense(weights, 'style', tf.concat([forward.at(-1)!, backward[0]], 1)).tanh();
  return [content, style, tokens];
}

function reconstructionLoss(
  weights: Weights,
  { ids, masks }: Batch,
  [content, style, tokens]: tf.Tensor[],
): tf.Scalar {
  const z = dense(
    weights,
    'join',
    tf.concat([content, masks.styleSamples.matMul(style)], 1),
  ).tanh();
  const steady = dense(weights, 'drive', z).expandDims(1);
  const prompts = lookUp(weights, ids.previous).mul(masks.keepPrevious);
  const projected = dense(weights, 'generator.input', prompts).add(steady);
  const states = tf.stack(gru(weights, 'generator', projected, z), 1);

  const attention = dense(weights, 'query', states)
    .matMul(tokens, false, true)
    .div(Math.sqrt(tokens.shape[2]!))
    .add(dense(weights, 'cues', states).expandDims(3).mul(masks.cues).sum(2))
    .add(masks.present.sub(1).mul(1e9).expandDims(1))
    .softmax();
  const seen = tf.concat([states, attention.matMul(tokens)], 2).mul(masks.keepSeen);

  const [words, size] = weights.table.shape;
  const outputs = dense(
    weights,
    'output',
    dense(weights, 'blend', seen).tanh().mul(masks.keepBlend),
  );
  const logits = outputs.reshape([-1, size]).matMul(weights.table, false, true);
  const truth = tf.oneHot(ids.target.flatten(), words);
  const logProbs = tf.logSoftmax(logits.add(weights.wordBias)).mul(truth).sum(1);
  const written = logProbs.exp().reshapeAs(masks.real).mul(masks.writable);
  const copied = attention.mul(masks.matches).sum(2);
  const gate = dense(weights, 'gate', seen).sigmoid().reshapeAs(copied);
  const probability = gate.mul(written).add(tf.sub(1, gate).mul(copied));
  return probability.add(1e-9).log().mul(masks.real).sum().div<tf.Scalar>(masks.real.sum()).neg();
}

function pairLosses(content: tf.Tensor, truth: tf.Tensor): tf.Scalar {
  const [first, second] = tf.split(unit(content), 2);
  const cosines = first.matMul(second, false, true).mul(10);
  const contrast = crossEntropy(cosines, truth).add(crossEntropy(cosines.transpose(), truth));
  const [own, partner] = tf.split(unit(content.sub(content.mean(0))), 2);
  return contrast.mul(0.15).add(own.sub(partner).square().sum(1).mean());
}

function focusLoss(style: tf.Tensor, styleMeans: tf.Tensor): tf.Scalar {
  const within = style.sub(styleMeans.matMul(style)).square().sum();
  return within.div(style.sub(style.mean(0)).square().sum());
}

function clipped(gradients: tf.NamedTensorMap, most: number): tf.NamedTensorMap {
  const squares = Object.values(gradients).map((gradient) => gradient.square().sum());
  const shrink = tf.minimum(1, tf.div(most, squares.reduce((a, b) => a.add(b)).sqrt()));
  return mapValues(gradients, (gradient) => gradient.mul(shrink));
}

const variables = (arrays: NamedArrays): Weights =>
  mapValues(arrays, ({ data, shape }) => tf.variable(tf.tensor(data, shape)));

export function classroom(workload: Classroom): () => tf.Scalar {
  const { settings, prepared, pairs } = workload;
  const { model, critics } = mapValues(classroomWeights(workload), variables);
  const batch = {
    ids: mapValues(prepared.ids, ({ data, shape }) => tf.tensor(data, shape, 'int32')),
    masks: mapValues(prepared.masks, ({ data, shape }) => tf.tensor(data, shape)),
  };
  const [{ labels, styleMeans }, partners] = [batch.masks, tf.eye(pairs.length)];
  const statistics = [settings.contentSize, settings.styleSize].map((size) =>
    [tf.zeros([size]), tf.ones([size])].map((first) => tf.variable(first, false)),
  );
  const classify = (critic: number, x: tf.Tensor): tf.Tensor => {
    const [name, [mean, variance]] = [CRITICS[critic], statistics[critic]];
    x = dense(critics, `${name}.0`, x.sub(mean).mul(variance.add(1e-5).rsqrt())).elu();
    return dense(critics, `${name}.2`, dense(critics, `${name}.1`, x).elu());
  };
  const [adam, criticAdam] = [tf.train.adam(settings.learningRate), tf.train.adam(1e-3, 0.5)];

  return () => {
    let kept: tf.Tensor[] = [];
    const objective = (): tf.Scalar => {
      const [content, style, tokens] = encode(model, batch);
      const loss = reconstructionLoss(model, batch, [content, style, tokens]);
      kept = [loss, content, style].map((tensor) => tf.keep(tensor.clone()));
      return loss
        .add(crossEntropy(classify(0, content), 0.5).mul(settings.adversaryWeight))
        .add(crossEntropy(classify(1, style), labels))
        .add(focusLoss(style, styleMeans))
        .add(pairLosses(content, partners));
    };
    const { grads } = tf.variableGrads(objective, Object.values(model));
    adam.applyGradients(clipped(grads, settings.clip) as Weights);

    const [loss, ...spaces] = kept;
    const errors = (): tf.Scalar =>
      spaces.map((x, i) => crossEntropy(classify(i, x), labels)).reduce((a, b) => a.add(b));
    criticAdam.minimize(errors, false, Object.values(critics));
    statistics.forEach(([mean, variance], critic) => {
      const offsets = spaces[critic].sub(mean);
      mean.assign(mean.add(offsets.mean(0).mul(0.1)));
      variance.assign(variance.mul(0.9).add(offsets.square().mean(0).mul(0.1)));
    });
    tf.dispose(spaces);
    return loss as tf.Scalar;
  };
}
