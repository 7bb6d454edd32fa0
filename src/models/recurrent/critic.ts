/** The discriminator and the motivator: small networks that try to read style from a vector. */
import * as tf from '@tensorflow/tfjs';
import { crossEntropy } from '../../compute/ops/index.ts';
import { range } from '../../support/arrays.ts';
import { denseStack, tabulate } from '../layers.ts';
import { constant, type Parameters } from '../parameters.ts';
import type { Blueprint } from './network.ts';
import type { CriticSettings, GruSettings } from './settings.ts';

export interface Critic {
  /** A score a style; absent when its outputs are not a classifier's. */
  classify?(vectors: tf.Tensor): tf.Tensor;
  /** Low when the critic reads the style well. The critic minimises it. */
  error(vectors: tf.Tensor, styles: number[]): tf.Scalar;
  /** Low when the critic can read nothing. The encoder minimises it to hide the style. */
  insight(vectors: tf.Tensor, styles: number[]): tf.Scalar;
  /** Called after each of its steps, with the vectors that it learned from. */
  settle(vectors: tf.Tensor): void;
}

/** How far a running statistic moves toward each batch's. */
const MOMENTUM = 0.1;
/** The paper's loss has no lower bound unless the critic's slope has one. */
const WEIGHT_BOUND = 0.05;

/** ADNet's critic: two hidden ELU layers, with the loss that the settings name. */
export function adnetCritic(
  { settings, styleCount, criticParameters }: Blueprint<GruSettings & CriticSettings>,
  name: string,
  size: number,
): Critic {
  const widths = [size, settings.criticSize, settings.criticSize, styleCount];
  const build = settings.criticLoss === 'difference' ? differenceCritic : classifyingCritic;
  return build(criticParameters, name, widths);
}

/** A K-way classifier. To fool it is to push its output toward uniform. */
export function classifyingCritic(
  parameters: Parameters,
  name: string,
  widths: number[],
): Required<Critic> {
  const layers = denseStack(parameters, name, widths);
  const styleCount = widths.at(-1)!;
  // Standardised inputs stop the encoder from winning by merely shrinking its vectors.
  const mean = parameters.statistic(`${name}.mean`, [widths[0]], constant(0));
  const variance = parameters.statistic(`${name}.variance`, [widths[0]], constant(1));
  const classify = (vectors: tf.Tensor): tf.Tensor =>
    layers(tf.mul(tf.sub(vectors, mean), tf.rsqrt(tf.add(variance, 1e-5))));

  return {
    classify,
    error(vectors, styles) {
      const truth = tabulate(styles.length, styleCount, (row, style) =>
        Number(styles[row] === style),
      );
      return crossEntropy(classify(vectors), truth);
    },
    insight(vectors, styles) {
      return crossEntropy(
        classify(vectors),
        tabulate(styles.length, styleCount, () => 1 / styleCount),
      );
    },
    settle(vectors) {
      const offsets = tf.sub(vectors, mean);
      mean.assign(tf.add(mean, tf.mul(tf.mean(offsets, 0), MOMENTUM)));
      const change = tf.sub(tf.mean(tf.square(offsets), 0), variance);
      variance.assign(tf.add(variance, tf.mul(change, MOMENTUM)));
    },
  };
}

/** The paper's difference of means, taken for each style against the rest and averaged. */
function differenceCritic(parameters: Parameters, name: string, widths: number[]): Critic {
  const layers = denseStack(parameters, name, widths);
  const styleCount = widths.at(-1)!;
  const weights = [...parameters.variables].filter(([key]) => key.startsWith(`${name}.`));

  const difference = (vectors: tf.Tensor, styles: number[], sign: number): tf.Scalar => {
    const sizes = range(styleCount).map((style) => styles.filter((own) => own === style).length);
    const shares = tabulate(styles.length, styleCount, (row, style) => {
      const others = styles.length - sizes[style];
      if (sizes[style] === 0 || others === 0) return 0;
      return (sign / styleCount) * (styles[row] === style ? -1 / sizes[style] : 1 / others);
    });
    return tf.sum(tf.mul(layers(vectors), shares));
  };

  return {
    error: (vectors, styles) => difference(vectors, styles, 1),
    insight: (vectors, styles) => difference(vectors, styles, -1),
    settle() {
      for (const [, weight] of weights)
        weight.assign(tf.clipByValue(weight, -WEIGHT_BOUND, WEIGHT_BOUND));
    },
  };
}
