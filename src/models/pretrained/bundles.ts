/**
 * How a batch lies in memory. Sentences of like length make a bundle, and are padded on the right
 * to its longest. The bundles lie end to end, a row a token: [tokens, width]. A dense layer takes
 * them all in one product, and only attention and pooling need to look at one bundle at a time.
 */
import * as tf from '@tensorflow/tfjs';
import { range } from '../../support/arrays.ts';
import { ints, pool } from '../layers.ts';

export interface Bundle {
  lengths: readonly number[];
  time: number;
}

export function bundleOf(sentences: readonly { length: number }[]): Bundle {
  const lengths = sentences.map(({ length }) => length);
  return { lengths, time: Math.max(...lengths) };
}

/** A whole number for each token, padding too: int32 [tokens]. */
export function forEachToken(
  bundles: readonly Bundle[],
  valueAt: (position: number) => number,
): tf.Tensor {
  const values = bundles.flatMap(({ lengths, time }) => lengths.flatMap(() => range(time)));
  return ints(values.map(valueAt));
}

/** Gives `each` one bundle's share of the inputs, as [batch, time, width], and joins the rows that it makes. */
export function byBundle(
  bundles: readonly Bundle[],
  inputs: tf.Tensor[],
  each: (shares: tf.Tensor[], bundle: number) => tf.Tensor,
): tf.Tensor {
  const sizes = bundles.map(({ lengths, time }) => lengths.length * time);
  const shares = inputs.map((input) => (bundles.length > 1 ? tf.split(input, sizes) : [input]));
  const outputs = bundles.map(({ lengths, time }, i) => {
    const own = shares.map((share) => tf.reshape(share[i], [lengths.length, time, -1]));
    const output = each(own, i);
    return tf.reshape(output, [-1, output.shape.at(-1)!]);
  });
  return bundles.length > 1 ? tf.concat(outputs) : outputs[0];
}

/** The mean of each sentence's states: [tokens, width] -> [sentences, width]. */
export function meanStates(states: tf.Tensor, bundles: readonly Bundle[]): tf.Tensor {
  return byBundle(bundles, [states], ([own], i) => pool(own, bundles[i].lengths, 'mean'));
}
