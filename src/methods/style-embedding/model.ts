/** The style-embedding baseline (Fu, Tan, Peng, Zhao and Yan, 2018): a learned vector for each style. */
import * as tf from '@tensorflow/tfjs';
import { embedding } from '../../compute/ops/index.ts';
import { ints } from '../../models/layers.ts';
import type { Model, ModelContext } from '../../models/model.ts';
import { normal } from '../../models/parameters.ts';
import { classifyingCritic } from '../../models/recurrent/adversarial.ts';
import { gruEncoder, gruGenerator, type Code } from '../../models/recurrent/autoencoder.ts';
import { recurrentModel } from '../../models/recurrent/model.ts';
import type { Blueprint, Network } from '../../models/recurrent/network.ts';
import type { StyleEmbeddingSettings } from './settings.ts';

export const create = (context: ModelContext<StyleEmbeddingSettings>): Promise<Model> =>
  recurrentModel(context, styleEmbedding);

export function styleEmbedding(blueprint: Blueprint<StyleEmbeddingSettings>): Network {
  const { settings, styleCount, parameters, criticParameters } = blueprint;
  const { hiddenSize, styleSize } = settings;

  const encoder = gruEncoder(blueprint);
  const styleTable = parameters.weight('styles.embedding', [styleCount, styleSize], normal(1));
  const generator = gruGenerator(blueprint, hiddenSize + styleSize);
  const widths = [hiddenSize, styleCount];
  const discriminator = classifyingCritic(criticParameters, 'discriminator', widths);

  const codeOf = (content: tf.Tensor, style: tf.Tensor): Code => ({
    initial: content,
    z: tf.concat([content, style], 1), // [batch, hidden + style]
  });

  return {
    sizes: { style: null, content: hiddenSize },
    critics: { discriminator, steps: settings.criticSteps },
    learnedStyles: () => tf.clone(styleTable),
    encode: (sentences) => ({ style: null, content: encoder(sentences) }),
    objective({ sentences, styles }) {
      const content = encoder(sentences, true);
      const style = embedding(styleTable, ints(styles));
      return {
        spaces: { style: null, content },
        losses: {
          reconstruction: [1, generator.reconstructionLoss(codeOf(content, style), sentences)],
          adversarial: [settings.adversaryWeight, negativeEntropy(discriminator.classify(content))],
        },
      };
    },
    write: (sentences, styles, beam) => generator.write(codeOf(encoder(sentences), styles), beam),
  };
}

/** The mean over rows of the sum of p log p, from [batch, styles] logits. */
function negativeEntropy(logits: tf.Tensor): tf.Scalar {
  const shifted = tf.sub(logits, tf.max(logits, 1, true));
  const logProbs = tf.sub(shifted, tf.log(tf.sum(tf.exp(shifted), 1, true)));
  return tf.mean(tf.sum(tf.mul(tf.exp(logProbs), logProbs), 1));
}
