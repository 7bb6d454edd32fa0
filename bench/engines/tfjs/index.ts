/** TF.js with its stock ops and backends. */
import * as tf from '@tensorflow/tfjs';
import type { Standard } from '../../workloads/index.ts';
import type { Engine } from '../engine.ts';
import { classroom } from './classroom.ts';

export const open: Engine = async ({ backend, threads, workload }) => {
  const device =
    backend === 'wasm' ? await (await import('./wasm.ts')).startWasm(threads) : await startWebGpu();
  const train =
    workload.name === 'classroom' ? classroom(workload) : standard(workload as Standard);
  let loss: tf.Scalar | undefined;
  return {
    device,
    step() {
      loss?.dispose();
      loss = tf.tidy(train);
    },
    // The read is queued behind the updates, and so waits for them.
    finish: async () => (await loss!.data())[0],
  };
};

async function startWebGpu(): Promise<string> {
  await import('@tensorflow/tfjs-backend-webgpu');
  if (!(await tf.setBackend('webgpu'))) throw new Error('TF.js cannot start webgpu.');
  const { device } = tf.backend() as unknown as { device: GPUDevice };
  return device.adapterInfo.architecture;
}

function standard({ sizes, learningRate, sentences, previous }: Standard): () => tf.Scalar {
  const { vocabulary, embedding, hidden } = sizes;
  const gru = (returnSequences: boolean): tf.layers.Layer =>
    tf.layers.gru({
      units: hidden,
      recurrentActivation: 'sigmoid',
      recurrentInitializer: 'glorotUniform',
      returnSequences,
    });
  const [ids, prompts] = [sentences, previous].map((rows) => tf.tensor2d(rows, undefined, 'int32'));
  const table = tf.layers.embedding({
    inputDim: vocabulary,
    outputDim: embedding,
    embeddingsInitializer: tf.initializers.randomNormal({ stddev: 1 }),
  });
  const [encoder, decoder, output] = [
    gru(false),
    gru(true),
    tf.layers.dense({ units: vocabulary }),
  ];
  const loss = (): tf.Scalar => {
    const initialState = [encoder.apply(table.apply(ids))];
    const logits = output.apply(decoder.apply(table.apply(prompts), { initialState })) as tf.Tensor;
    return tf.losses.softmaxCrossEntropy(tf.oneHot(ids, vocabulary), logits);
  };
  // A layer makes its weights when it is first applied.
  tf.tidy(() => void loss());
  const optimiser = tf.train.adam(learningRate);
  return () => optimiser.minimize(loss, true)!;
}
