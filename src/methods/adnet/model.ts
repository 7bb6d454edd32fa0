/**
 * ADNet (Romanov, Rumshisky, Rogers and Donahue, 2019), in the paper's order. Its meaning m is our
 * content and its form f our style. The GRUs and L_rec are in models/recurrent/autoencoder.ts, and
 * L_D, L_M and the two stages in models/recurrent/adversarial.ts.
 */
import * as tf from '@tensorflow/tfjs';
import type { Ids } from '../../text/vocabulary.ts';
import { dense } from '../../models/layers.ts';
import type { Model, ModelContext } from '../../models/model.ts';
import { orthogonal, type Initialiser } from '../../models/parameters.ts';
import { adnetCritic } from '../../models/recurrent/adversarial.ts';
import { gruEncoder, gruGenerator, type Code } from '../../models/recurrent/autoencoder.ts';
import { recurrentModel } from '../../models/recurrent/model.ts';
import type { Blueprint, Network } from '../../models/recurrent/network.ts';
import type { AdnetSettings } from './settings.ts';

export const create = (context: ModelContext<AdnetSettings>): Promise<Model> =>
  recurrentModel(context, adnet);

export function adnet(blueprint: Blueprint<AdnetSettings>): Network {
  const { settings, parameters } = blueprint;
  const { hiddenSize, contentSize, styleSize } = settings;
  const first = (inputs: number): { weight?: Initialiser } =>
    settings.orthogonalStart ? { weight: orthogonal(inputs) } : {};

  // 4.1, the encoder E: h = GRU(x), m = tanh(W_m h + b_m), f = tanh(W_f h + b_f).
  const encoder = gruEncoder(blueprint);
  const heads = first(hiddenSize);
  const contentHead = dense(
    parameters,
    'encoder.content',
    [hiddenSize, contentSize],
    'tanh',
    heads,
  );
  const styleHead = dense(parameters, 'encoder.style', [hiddenSize, styleSize], 'tanh', heads);
  function encode(sentences: Ids[], training = false): { content: tf.Tensor; style: tf.Tensor } {
    const h = encoder(sentences, training); // [batch, hidden]
    return { content: contentHead(h), style: styleHead(h) };
  }

  // 4.1, the generator G writes the sentence back from z = tanh(W_z [m; f] + b).
  const both = contentSize + styleSize;
  const join = dense(parameters, 'generator.join', [both, hiddenSize], 'tanh', first(both));
  const generator = gruGenerator(blueprint, hiddenSize);
  function codeOf(content: tf.Tensor, style: tf.Tensor): Code {
    const z = join(tf.concat([content, style], 1)); // [batch, hidden]
    return { initial: z, z };
  }

  // 4.2 and 4.3, D(m) and M(f) look for the style. E works against one and with the other.
  const discriminator = adnetCritic(blueprint, 'discriminator', contentSize);
  const motivator = adnetCritic(blueprint, 'motivator', styleSize);

  return {
    sizes: { style: styleSize, content: contentSize },
    critics: { discriminator, motivator, steps: settings.criticSteps },
    stylePull: settings.stylePull,
    encode,
    // 4.4: L_total = L_rec + L_adv + L_motiv. The weights are lambda_adv and lambda_motiv.
    objective({ sentences, styles }) {
      const { content, style } = encode(sentences, true);
      return {
        spaces: { content, style },
        losses: {
          reconstruction: [1, generator.reconstructionLoss(codeOf(content, style), sentences)],
          adversarial: [settings.adversaryWeight, discriminator.leak(content, styles)],
          motivation: [settings.motivatorWeight, motivator.error(style, styles)],
        },
      };
    },
    write: (sentences, styles, beam) =>
      generator.write(codeOf(encode(sentences).content, styles), beam),
  };
}
