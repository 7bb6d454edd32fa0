/** The ADNet paper's judge of style: a GRU, then four dense layers with ELU between them. */
import * as tf from '@tensorflow/tfjs';
import { crossEntropy } from '../../compute/ops/index.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import type { Watch } from '../../support/progress.ts';
import { UNKNOWN, type Ids } from '../../text/vocabulary.ts';
import { embedSentences, trainNetwork, type Judge, type Network } from './fitting.ts';
import { denseStack, gruLayer, pool, tabulate } from '../../models/layers.ts';
import type { Resources } from '../../models/model.ts';
import { normal, type Parameters } from '../../models/parameters.ts';

const SIZE = 48;
const WORD_DROPOUT = 0.1;
const RECIPE = {
  name: 'the judge',
  version: 1,
  vocabularySize: 8000,
  learningRate: 4e-3,
  epochs: 2,
  mostSteps: 2500,
};

export async function trainGruJudge(
  corpus: Corpus,
  resources: Resources,
  watch: Watch,
): Promise<Judge> {
  const styleCount = corpus.styles.length;

  function build(parameters: Parameters, vocabularySize: number): Network {
    const table = parameters.weight('words', [vocabularySize, SIZE], normal(0.1));
    const gru = gruLayer(parameters, 'gru', [SIZE, SIZE]);
    const classifier = denseStack(parameters, 'classifier', [SIZE, SIZE, SIZE, SIZE, styleCount]);
    const read = (sentences: Ids[]): tf.Tensor2D => {
      const { vectors, lengths } = embedSentences(table, sentences);
      const states = gru(vectors, tf.tensor1d(lengths, 'int32')); // [batch, time, size]
      return classifier(pool(states, lengths, 'last')) as tf.Tensor2D; // [batch, styles]
    };
    return {
      read,
      loss(batch, random) {
        const drop = (id: number): number => (random.uniform() < WORD_DROPOUT ? UNKNOWN : id);
        return crossEntropy(
          read(batch.map(({ ids }) => ids.map(drop))),
          tabulate(batch.length, styleCount, (row, style) => Number(batch[row].style === style)),
        );
      },
    };
  }

  const judge = await trainNetwork({ ...RECIPE, build }, corpus, resources, watch);
  return async (texts, watching) =>
    (await judge.read(texts, watching)).map(({ reading }) => reading.indexOf(Math.max(...reading)));
}
