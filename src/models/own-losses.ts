/** Losses that a user of the library adds to a method's. */
import * as tf from '@tensorflow/tfjs';
import { InputError } from '../support/errors.ts';
import type { Losses, Term } from './losses.ts';

type Spaces = { style: tf.Tensor | null; content: tf.Tensor };

/** `tf` is handed over, since a user's own copy of TF.js could not touch these tensors. */
export type OwnLosses = Record<
  string,
  (batch: Spaces & { labels: number[]; tf: typeof tf }) => unknown
>;

export function ownTerms(own: OwnLosses, { style, content }: Spaces, labels: number[]): Losses {
  const terms = Object.entries(own).map(([name, compute]): [string, Term] => {
    const loss = compute({ style, content, labels: [...labels], tf });
    if (loss instanceof tf.Tensor && loss.size === 1 && loss.dtype === 'float32') {
      return [name, [1, tf.reshape(loss, [])]];
    }
    const given = loss instanceof tf.Tensor ? `${loss.dtype} [${loss.shape}]` : String(loss);
    throw new InputError(`The loss "${name}" must give a tensor of one float, and gave ${given}.`);
  });
  return Object.fromEntries(terms);
}
