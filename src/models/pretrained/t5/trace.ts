/** Reads out what T5 expected, and where it looked, at each piece of a sentence that it wrote. */
import * as tf from '@tensorflow/tfjs';
import { linear } from '../../../compute/ops/index.ts';
import type { Vectors } from '../../../support/vectors.ts';
import type { Ids } from '../../../text/vocabulary.ts';
import { readVectors } from '../../spaces.ts';
import { attending, leant, ownersOf, START, type Prompt, type T5 } from './network.ts';

export interface Trace {
  /** [written, pieces] */
  probabilities: Vectors;
  /** [written, source]: the mean over layers and heads. */
  attention: Vectors;
}

export async function trace(
  t5: T5,
  {
    source,
    prompt,
    written,
    pieces,
  }: Record<'source' | 'written' | 'pieces', Ids> & {
    prompt(): Prompt;
  },
): Promise<Trace> {
  const byHead = (x: tf.Tensor): tf.Tensor =>
    tf.transpose(tf.reshape(x, [x.shape[0], t5.config.heads, -1]), [1, 0, 2]);
  const tensors = tf.tidy(() => {
    const given = prompt();
    const memories = t5.remember(given.states);
    const looks: tf.Tensor[] = [];
    const onQueries = (queries: tf.Tensor, layer: number): void => {
      const scores = tf.matMul(byHead(queries), byHead(memories[layer].keys), false, true);
      looks.push(tf.keep(tf.softmax(scores)));
    };
    const inputs = [START, ...written.slice(0, -1)];
    const layout = attending([inputs], [source]);
    const decoded = t5.decode(inputs, attending([inputs]), { memories, layout, onQueries });
    const attention = tf.mean(tf.concat(looks), 0);
    tf.dispose(looks);
    const outputs = leant(decoded, given, ownersOf([inputs]));
    return [tf.softmax(linear(outputs, t5.outputLayer(pieces), null)), attention];
  });
  const [probabilities, attention] = await Promise.all(tensors.map((x) => readVectors(() => x)));
  return { probabilities, attention };
}
