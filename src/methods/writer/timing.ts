/**
 * How long a run would take on this device, before its model is downloaded. Real steps are timed on
 * a stand-in with one layer each way and made-up weights, and then scaled.
 */
import * as tf from '@tensorflow/tfjs';
import type { Corpus } from '../../corpus/corpus.ts';
import type { Resources } from '../../models/model.ts';
import { describeT5, sumOverLayers } from '../../models/pretrained/t5/catalogue.ts';
import type { T5Config } from '../../models/pretrained/t5/config.ts';
import { attending, T5 } from '../../models/pretrained/t5/network.ts';
import { readVectors } from '../../models/spaces.ts';
import { range } from '../../support/arrays.ts';
import { piecesABatch } from './presets.ts';
import type { WriterSettings } from './settings.ts';

const SENTENCES = range(12).map(() => range(16).map(() => 0));
const TIMED_STEPS = 3;
/** The output layer, the heads, the frames and the saves, beside the layers. */
const OVERHEAD = 1.2;

export async function estimateSeconds(
  settings: WriterSettings,
  corpus: Corpus,
  resources: Resources,
): Promise<number> {
  const { config } = await describeT5(settings.baseModel, resources);
  const standIn = { ...config, layers: { encoder: 1, decoder: 1 }, vocabulary: 1 };
  const work = (shape: T5Config): number =>
    sumOverLayers(shape, (outputs, inputs) => outputs * inputs);
  const pieces = piecesABatch(settings, corpus) * (settings.hiddenShare > 0 ? 1.4 : 1);
  const scale = ((work(config) / work(standIn)) * pieces) / SENTENCES.flat().length;
  return OVERHEAD * settings.steps * scale * (await quickestStep(standIn, settings.adapterRank));
}

async function quickestStep(config: T5Config, rank: number): Promise<number> {
  const madeUp = (shape: number[]): Float32Array =>
    new Float32Array(tf.util.sizeFromShape(shape)).fill(0.01);
  const adapters: tf.Variable[] = [];
  const factor = (shape: number[]): tf.Variable => {
    adapters.push(tf.tidy(() => tf.variable(tf.tensor(madeUp(shape), shape))));
    return adapters.at(-1)!;
  };
  const t5 = new T5(
    config,
    (_, shape) => madeUp(shape),
    (_, outputs, inputs) => ({ down: factor([rank, inputs]), up: factor([outputs, rank]) }),
  );
  const loss = (): tf.Scalar => {
    const layout = attending(SENTENCES);
    const memories = t5.remember(t5.encode(SENTENCES));
    return tf.sum(t5.decode(SENTENCES.flat(), layout, { memories, layout }));
  };
  try {
    const seconds: number[] = [];
    // The first also compiles shaders.
    while (seconds.length <= TIMED_STEPS) {
      const start = performance.now();
      await readVectors(() => tf.variableGrads(loss, adapters).grads[adapters[0].name]);
      seconds.push((performance.now() - start) / 1000);
    }
    return Math.min(...seconds);
  } finally {
    tf.dispose([...t5.tensors, ...adapters]);
  }
}
