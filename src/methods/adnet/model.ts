/**
 * ADNet (Romanov, Rumshisky, Rogers and Donahue, 2019), in the paper's order. Its "meaning" is our
 * content and its "form" our style.
 */
import * as tf from '@tensorflow/tfjs';
import type { Ids } from '../../text/vocabulary.ts';
import { dense } from '../../models/layers.ts';
import type { Model, ModelContext } from '../../models/model.ts';
import { gruEncoder, gruGenerator, type Code } from '../../models/recurrent/autoencoder.ts';
import { adnetCritic } from '../../models/recurrent/critic.ts';
import { recurrentModel } from '../../models/recurrent/model.ts';
import type { Blueprint, Network } from '../../models/recurrent/network.ts';
import type { AdnetSettings } from './settings.ts';

export const create = (context: ModelContext<AdnetSettings>): Promise<Model> =>
  recurrentModel(context, adnet);

export function adnet(blueprint: Blueprint<AdnetSettings>): Network {
  const { settings, parameters } = blueprint;
  const { hiddenSize, contentSize, styleSize } = settings;

  // The encoder reads a sentence into one state, and two heads pull that apart.
  const encoder = gruEncoder(blueprint);
  const contentHead = dense(parameters, 'encoder.content', [hiddenSize, contentSize], 'tanh');
  const styleHead = dense(parameters, 'encoder.style', [hiddenSize, styleSize], 'tanh');
  function encode(sentences: Ids[], training = false): { content: tf.Tensor; style: tf.Tensor } {
    const state = encoder(sentences, training); // [batch, hidden]
    return { content: contentHead(state), style: styleHead(state) };
  }

  // The generator joins the two again and writes the sentence back.
  const join = dense(parameters, 'generator.join', [contentSize + styleSize, hiddenSize], 'tanh');
  const generator = gruGenerator(blueprint, hiddenSize);
  function codeOf(content: tf.Tensor, style: tf.Tensor): Code {
    const z = join(tf.concat([content, style], 1)); // [batch, hidden]
    return { initial: z, z };
  }

  // Both critics look for the style. The encoder works against one and with the other.
  const discriminator = adnetCritic(blueprint, 'discriminator', contentSize);
  const motivator = adnetCritic(blueprint, 'motivator', styleSize);

  return {
    sizes: { style: styleSize, content: contentSize },
    criticSteps: settings.criticSteps,
    stylePull: settings.stylePull,
    discriminator,
    motivator,
    encode,
    objective({ sentences, styles }) {
      const { content, style } = encode(sentences, true);
      return {
        spaces: { content, style },
        losses: {
          reconstruction: [1, generator.reconstructionLoss(codeOf(content, style), sentences)],
          adversarial: [settings.adversaryWeight, discriminator.insight(content, styles)],
          motivation: [settings.motivatorWeight, motivator.error(style, styles)],
        },
      };
    },
    write: (sentences, styles, beam) =>
      generator.write(codeOf(encode(sentences).content, styles), beam),
  };
}
