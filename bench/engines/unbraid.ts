/** Unbraid: the product's own layers, optimiser and training code. */
import * as tf from '@tensorflow/tfjs';
import { Adam } from '../../src/compute/adam.ts';
import { startBackend } from '../../src/compute/backend.ts';
import { crossEntropy, dropout, embedding, targetLogProb } from '../../src/compute/ops/index.ts';
import { Learner } from '../../src/engine/learner.ts';
import { attentiveAdnet } from '../../src/methods/attentive/model.ts';
import { dense, gruLayer, pool, tabulate } from '../../src/models/layers.ts';
import { LossLog } from '../../src/models/loss-log.ts';
import type { Resources } from '../../src/models/model.ts';
import { constant, normal, Parameters, uniform } from '../../src/models/parameters.ts';
import { Encoder } from '../../src/models/pretrained/encoder.ts';
import { loadPretrained } from '../../src/models/pretrained/load.ts';
import { TwoStages } from '../../src/models/recurrent/adversarial.ts';
import { Words } from '../../src/models/recurrent/words.ts';
import { rewrite } from '../../src/engine/rewrite.ts';
import { Random } from '../../src/support/random.ts';
import { Vocabulary } from '../../src/text/vocabulary.ts';
import type { Classroom } from '../workloads/classroom.ts';
import type { MiniLm, Standard, Workload } from '../workloads/index.ts';
import type { Writer } from '../workloads/writer.ts';
import type { Engine } from './engine.ts';

interface Trainer {
  step(): unknown;
  /** The first is the one that must fall. */
  readLosses(): Promise<Record<string, number>>;
}

export const open: Engine = async ({ backend, threads, workload }, resources) => {
  const { detail, caughtUp } = await startBackend(backend as 'wasm' | 'webgpu', { threads });
  const { step, readLosses } = await trainerOf(workload, resources);
  const finish = async (): Promise<number> => {
    const [losses] = await Promise.all([readLosses(), caughtUp()]);
    return Object.values(losses)[0];
  };
  return { device: detail, step, finish };
};

async function trainerOf(workload: Workload, resources: Resources): Promise<Trainer> {
  if (workload.name === 'standard') return standard(workload);
  if (workload.name === 'classroom') return classroom(workload);
  return 'corpus' in workload ? writer(workload, resources) : miniLm(workload, resources);
}

async function writer(
  { settings, corpus, rewrite: task }: Writer,
  resources: Resources,
): Promise<Trainer> {
  const learner = await Learner.open({
    settings,
    styles: corpus.styles,
    corpus,
    resources,
    checkpoint: null,
  });
  if (!task) return { step: () => learner.takeStep(), readLosses: () => learner.readLosses() };
  while (learner.step < 12) learner.takeStep();
  const target = { kind: 'style', style: 0 } as const;
  let written: string[] = [];
  return {
    step: async () => (written = await rewrite(learner, task.texts, target, task.beam)),
    readLosses: async () => ({ words: written.join(' ').split(' ').length }),
  };
}

function standard({ sizes, learningRate, sentences, previous }: Standard): Trainer {
  const { vocabulary, hidden } = sizes;
  const parameters = new Parameters(new Random(1));
  const table = parameters.weight('table', [vocabulary, sizes.embedding], normal(1));
  const encoder = gruLayer(parameters, 'encoder', [sizes.embedding, hidden]);
  const decoder = gruLayer(parameters, 'decoder', [sizes.embedding, hidden]);
  const weight = parameters.weight('weight', [vocabulary, hidden], uniform(hidden ** -0.5));
  const bias = parameters.weight('bias', [vocabulary], constant(0));
  const [adam, log] = [new Adam(parameters.variables), new LossLog()];

  const loss = (): tf.Scalar => {
    const [ids, prompts] = [sentences, previous].map((rows) =>
      tabulate(rows.length, rows[0].length, (row, t) => rows[row][t], 'int32'),
    );
    const counts = sentences.map(({ length }) => length);
    const lengths = tf.tensor1d(counts, 'int32');
    const initial = pool(encoder(embedding(table, ids), lengths), counts, 'last');
    const states = decoder(embedding(table, prompts), lengths, { initial });
    return log.note('loss', tf.neg(tf.mean<tf.Scalar>(targetLogProb(states, weight, bias, ids))));
  };
  return { step: () => adam.minimize(loss, learningRate), readLosses: () => log.read() };
}

function classroom({ settings, spellings, pairs }: Classroom): Trainer {
  const random = new Random(settings.seed);
  const [parameters, criticParameters] = [new Parameters(random), new Parameters(random)];
  const vocabulary = new Vocabulary(spellings);
  const styleWords = new Float32Array(vocabulary.size);
  const lexicon = { vocabulary, styleWords, firstEmbedding: normal(0.3) };
  const words = new Words(lexicon, parameters, settings, random);
  const blueprint = { settings, styleCount: 2, words, parameters, criticParameters, random };
  const training = new TwoStages(attentiveAdnet(blueprint), blueprint, pairs);
  return {
    step: () => training.phases.forEach((phase) => training.train(phase, 0)),
    readLosses: () => training.log.read(),
  };
}

async function miniLm(workload: MiniLm, resources: Resources): Promise<Trainer> {
  const { sentences, labels } = workload;
  const model = await loadPretrained(workload.model, resources);
  const [stages, log] = [1 + model.config.layers, new LossLog()];
  if (workload.name === 'minilm-encode') {
    const frozen = new Encoder(model, { frozen: stages, stages });
    const encode = (): void => void log.note('size', tf.mean(tf.square(frozen.pooled(sentences))));
    return { step: () => tf.tidy(encode), readLosses: () => log.read() };
  }

  const random = new Random(1);
  const encoder = new Encoder(model, { frozen: 0, stages });
  const parameters = new Parameters(random);
  const head = dense(parameters, 'head', [model.config.width, 2]);
  const adam = new Adam(new Map([...encoder.variables, ...parameters.variables]), { clip: 1 });
  const loss = (): tf.Scalar => {
    const vectors = encoder.pooled(sentences, (x) => dropout(x, workload.dropout, random.uint32()));
    const truth = tabulate(labels.length, 2, (row, label) => Number(labels[row] === label));
    return log.note('loss', crossEntropy(head(vectors), truth));
  };
  return { step: () => adam.minimize(loss, workload.learningRate), readLosses: () => log.read() };
}
