/** First weights for the JavaScript peers, drawn as PyTorch draws them. Matrices are [in, out]. */
import type { NamedArray, NamedArrays } from '../../src/support/arrays.ts';
import { Random } from '../../src/support/random.ts';
import type { Classroom } from '../workloads/classroom.ts';
import type { Standard } from '../workloads/index.ts';

const random = new Random(1);

function filled(shape: number[], draw: () => number): NamedArray {
  return { shape, data: Float32Array.from({ length: shape.reduce((a, b) => a * b) }, draw) };
}

function dense(name: string, inputs: number, outputs: number, fan = inputs): NamedArrays {
  const draw = (): number => (2 * random.uniform() - 1) / Math.sqrt(fan);
  return {
    [`${name}.weight`]: filled([inputs, outputs], draw),
    [`${name}.bias`]: filled([outputs], draw),
  };
}

const gru = (name: string, inputs: number, hidden: number): NamedArrays => ({
  ...dense(`${name}.input`, inputs, 3 * hidden, hidden),
  ...dense(`${name}.state`, hidden, 3 * hidden),
});

export function standardWeights({ sizes }: Standard): NamedArrays {
  const { vocabulary, embedding, hidden } = sizes;
  return {
    table: filled([vocabulary, embedding], () => random.normal()),
    ...gru('encoder', embedding, hidden),
    ...gru('decoder', embedding, hidden),
    ...dense('output', hidden, vocabulary),
  };
}

export function classroomWeights(workload: Classroom): Record<'model' | 'critics', NamedArrays> {
  const { settings, vocabularySize, prepared } = workload;
  const { embeddingSize, hiddenSize, contentSize, styleSize, criticSize } = settings;
  const cues = prepared.masks.cues.shape[2];
  const critic = (name: string, size: number): NamedArrays => ({
    ...dense(`${name}.0`, size, criticSize),
    ...dense(`${name}.1`, criticSize, criticSize),
    ...dense(`${name}.2`, criticSize, 2),
  });
  const model = {
    table: filled([vocabularySize, embeddingSize], () => 0.3 * random.normal()),
    wordBias: filled([vocabularySize], () => 0),
    ...gru('forward', embeddingSize, hiddenSize / 2),
    ...gru('backward', embeddingSize, hiddenSize / 2),
    ...dense('content', hiddenSize, contentSize),
    ...dense('style', hiddenSize, styleSize),
    ...dense('join', contentSize + styleSize, hiddenSize),
    ...dense('drive', hiddenSize, 3 * hiddenSize),
    ...gru('generator', embeddingSize, hiddenSize),
    ...dense('query', hiddenSize, contentSize),
    ...dense('cues', hiddenSize, cues),
    'cues.bias': filled([cues], () => 1),
    ...dense('blend', hiddenSize + contentSize, hiddenSize),
    ...dense('output', hiddenSize, embeddingSize),
    ...dense('gate', hiddenSize + contentSize, 1),
  };
  return {
    model,
    critics: { ...critic('discriminator', contentSize), ...critic('motivator', styleSize) },
  };
}
