/** Attentive ADNet in jax-js. */
import { grad, nn, numpy as np, tree } from '@jax-js/jax';
import type { AttentiveSettings } from '../../../src/methods/attentive/settings.ts';
import type { Classroom, Prepared } from '../../workloads/classroom.ts';
import { mapValues } from '../engine.ts';
import { classroomWeights } from '../weights.ts';
import { adam, dense, gru, logProbOf, lookUp, newLearner } from './layers.ts';
import type { Learner, Program, Weights } from './layers.ts';

type Batch = Pick<Prepared<np.Array, np.Array>, 'ids' | 'masks'>;
type Spaces = { discriminator: np.Array; motivator: np.Array };
type Statistics = Record<keyof Spaces, [mean: np.Array, variance: np.Array]>;
type State = { model: Learner; critics: Learner; statistics: Statistics };

const CRITICS = ['discriminator', 'motivator'] as const;

const crossEntropy = (logits: np.Array, truth: np.ArrayLike): np.Array =>
  nn.logSoftmax(logits, 1).mul(truth).sum(1).mean().neg();
const unit = (x: np.Array): np.Array => x.ref.div(np.sqrt(np.square(x).sum(1, { keepdims: true })));
const poolBy = (shares: np.Array, x: np.Array): np.Array => x.mul(np.expandDims(shares, 2)).sum(1);

function classify(critics: Weights, known: Statistics, name: keyof Spaces, x: np.Array): np.Array {
  const [mean, variance] = tree.ref(known[name]);
  x = nn.elu(dense(critics, `${name}.0`, x.sub(mean).div(np.sqrt(variance.add(1e-5)))));
  return dense(critics, `${name}.2`, nn.elu(dense(critics, `${name}.1`, x)));
}

function encode(weights: Weights, { ids, masks }: Batch): np.Array[] {
  const [batch] = masks.present.shape;
  const words = lookUp(weights, ids.source.ref, batch).mul(masks.keepSource.ref);
  const [forward, backward] = ['forward', 'backward'].map((name) => {
    const blank = np.zeros([batch, weights[`${name}.state.weight`].shape[0]]);
    const options = { present: masks.present.ref, reverse: name === 'backward' };
    return gru(weights, name, dense(weights, `${name}.input`, words.ref), blank, options);
  });
  words.dispose();
  const ends = np.concatenate([forward.at(-1)!.ref, backward[0].ref], 1);
  const states = np.concatenate([np.stack(forward, 1), np.stack(backward, 1)], 2);
  const tokens = np.tanh(dense(weights, 'content', states));
  const shares = masks.present.ref.div(masks.present.ref.sum(1, { keepdims: true }));
  return [poolBy(shares, tokens.ref), np.tanh(dense(weights, 'style', ends)), tokens];
}

function reconstructionLoss(
  weights: Weights,
  { ids, masks }: Batch,
  [content, style, tokens]: np.Array[],
): np.Array {
  const given = np.dot(masks.styleSamples.ref, style);
  const z = np.tanh(dense(weights, 'join', np.concatenate([content, given], 1)));
  const steady = np.expandDims(dense(weights, 'drive', z.ref), 1);
  const prompts = lookUp(weights, ids.previous.ref, z.shape[0]).mul(masks.keepPrevious.ref);
  const projected = dense(weights, 'generator.input', prompts).add(steady);
  const states = np.stack(gru(weights, 'generator', projected, z), 1);

  const cueScales = np.expandDims(dense(weights, 'cues', states.ref), 3);
  const scores = np
    .matmul(dense(weights, 'query', states.ref), tokens.ref.transpose([0, 2, 1]))
    .div(Math.sqrt(tokens.shape[2]))
    .add(cueScales.mul(masks.cues.ref).sum(2))
    .add(np.expandDims(masks.present.ref.sub(1).mul(1e9), 1));
  const attention = nn.softmax(scores, 2);
  const seen = np
    .concatenate([states, np.matmul(attention.ref, tokens)], 2)
    .mul(masks.keepSeen.ref);

  const blend = np.tanh(dense(weights, 'blend', seen.ref)).mul(masks.keepBlend.ref);
  const outputs = dense(weights, 'output', blend);
  const logits = np.dot(outputs, weights.table.ref.transpose()).add(weights.wordBias.ref);
  const written = np.exp(logProbOf(logits, ids.target.ref)).mul(masks.writable.ref);
  const copied = attention.mul(masks.matches.ref).sum(2);
  const gate = nn.sigmoid(dense(weights, 'gate', seen)).reshape(copied.shape);
  const probability = gate.ref.mul(written).add(np.subtract(1, gate).mul(copied));
  return np.log(probability.add(1e-9)).mul(masks.real.ref).sum().div(masks.real.ref.sum()).neg();
}

function pairLosses(content: np.Array): np.Array {
  const [first, second] = np.split(unit(content.ref), 2);
  const truth = np.eye(first.shape[0]);
  const cosines = np.dot(first, second.transpose()).mul(10);
  const contrast = crossEntropy(cosines.ref, truth.ref).add(
    crossEntropy(cosines.transpose(), truth),
  );
  const [own, partner] = np.split(unit(content.ref.sub(content.mean(0))), 2);
  return contrast.mul(0.15).add(np.square(own.sub(partner)).sum(1).mean());
}

function focusLoss(style: np.Array, styleMeans: np.Array): np.Array {
  const within = np.square(style.ref.sub(np.dot(styleMeans, style.ref))).sum();
  return within.div(np.square(style.ref.sub(style.mean(0))).sum());
}

function clipped(gradients: Weights, most: number): Weights {
  const squares = Object.values(gradients).map((gradient) => np.square(gradient.ref).sum());
  const shrink = np.minimum(1, np.trueDivide(most, np.sqrt(squares.reduce((a, b) => a.add(b)))));
  const result = mapValues(gradients, (gradient) => gradient.mul(shrink.ref));
  shrink.dispose();
  return result;
}

function update(
  settings: AttentiveSettings,
  state: State,
  batch: Batch,
  step: np.Array,
): [State, np.Array] {
  const { model, critics, statistics } = state;
  const { labels, styleMeans } = batch.masks;
  const objective = (weights: Weights): [np.Array, { loss: np.Array; spaces: Spaces }] => {
    const [content, style, tokens] = encode(weights, batch);
    const loss = reconstructionLoss(weights, batch, [content.ref, style.ref, tokens]);
    const guess = classify(critics.weights, statistics, 'discriminator', content.ref);
    const total = loss.ref
      .add(crossEntropy(guess, 0.5).mul(settings.adversaryWeight))
      .add(crossEntropy(classify(critics.weights, statistics, 'motivator', style.ref), labels.ref))
      .add(focusLoss(style.ref, styleMeans.ref))
      .add(pairLosses(content.ref));
    tree.dispose(weights);
    return [total, { loss, spaces: { discriminator: content, motivator: style } }];
  };
  const [gradients, { loss, spaces }] = grad(objective, { hasAux: true })(tree.ref(model.weights));

  const criticLoss = (weights: Weights): np.Array => {
    const [first, second] = CRITICS.map((name) =>
      crossEntropy(classify(weights, statistics, name, spaces[name].ref), labels.ref),
    );
    tree.dispose(weights);
    return first.add(second);
  };
  const criticGradients = grad(criticLoss)(tree.ref(critics.weights));
  const settle = (name: keyof Spaces): Statistics['motivator'] => {
    const [mean, variance] = statistics[name];
    const offsets = spaces[name].sub(mean.ref);
    return [
      mean.add(offsets.ref.mean(0).mul(0.1)),
      variance.mul(0.9).add(np.square(offsets).mean(0).mul(0.1)),
    ];
  };
  tree.dispose(batch);
  const next = {
    model: adam(model, clipped(gradients, settings.clip), step.ref, settings.learningRate),
    critics: adam(critics, criticGradients, step, 1e-3, 0.5),
    statistics: { discriminator: settle('discriminator'), motivator: settle('motivator') },
  };
  return [next, loss];
}

export function classroom(workload: Classroom): Program<State, Batch> {
  const { settings, prepared } = workload;
  const { model, critics } = classroomWeights(workload);
  const sizes = { discriminator: settings.contentSize, motivator: settings.styleSize };
  return {
    state: {
      model: newLearner(model),
      critics: newLearner(critics),
      statistics: mapValues(sizes, (size) => [np.zeros([size]), np.ones([size])]),
    },
    batch: {
      ids: mapValues(prepared.ids, ({ data }) => np.array(new Int32Array(data))),
      masks: mapValues(prepared.masks, ({ data, shape }) =>
        np.array(new Float32Array(data), { shape }),
      ),
    },
    update: (state, batch, step) => update(settings, state, batch, step),
  };
}
