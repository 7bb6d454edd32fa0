/** The Adam update in stock ops. */
import * as tf from '@tensorflow/tfjs';
import type { AdamCall } from './op.ts';

export interface AdamState {
  weight: tf.Tensor;
  mean: tf.Tensor;
  variance: tf.Tensor;
  rate: number;
}

/** Gives new states, where the kernels write in place. */
export function adamUpdate(
  states: AdamState[],
  gradients: tf.Tensor[],
  call: Omit<AdamCall, 'slots'>,
): AdamState[] {
  const { clip, beta1, beta2, epsilon, decay, stepSize, varianceScale } = call;
  const norm = tf.sqrt(tf.addN(gradients.map((gradient) => tf.sum(tf.square(gradient)))));
  const shrink = clip === null ? 1 : tf.minimum(1, tf.div(clip, tf.add(norm, 1e-6)));
  return states.map((state, i) => {
    const gradient = tf.mul(gradients[i], shrink);
    const mean = tf.add(tf.mul(beta1, state.mean), tf.mul(1 - beta1, gradient));
    const variance = tf.add(tf.mul(beta2, state.variance), tf.mul(1 - beta2, tf.square(gradient)));
    const direction = tf.div(mean, tf.add(tf.mul(tf.sqrt(variance), varianceScale), epsilon));
    const weight = tf.sub(tf.mul(decay, state.weight), tf.mul(state.rate * stepSize, direction));
    return { ...state, weight, mean, variance };
  });
}
