/** The plain autoencoder baseline: one vector, and nothing asked of it but to rebuild its sentence. */
import * as tf from '@tensorflow/tfjs';
import type { Model, ModelContext } from '../../models/model.ts';
import { gruEncoder, gruGenerator } from '../../models/recurrent/autoencoder.ts';
import { recurrentModel } from '../../models/recurrent/model.ts';
import type { Blueprint, Network } from '../../models/recurrent/network.ts';
import type { AutoencoderSettings } from '../../models/recurrent/settings.ts';

export const create = (context: ModelContext<AutoencoderSettings>): Promise<Model> =>
  recurrentModel(context, seq2seq);

export function seq2seq(blueprint: Blueprint<AutoencoderSettings>): Network {
  const encoder = gruEncoder(blueprint);
  const generator = gruGenerator(blueprint, blueprint.settings.hiddenSize);

  return {
    sizes: { style: null, content: blueprint.settings.hiddenSize },
    // It knows no styles, so every one of them is the same and every rewrite is a rebuild.
    learnedStyles: () => tf.zeros([blueprint.styleCount, 1]),
    encode: (sentences) => ({ style: null, content: encoder(sentences) }),
    objective({ sentences }) {
      const content = encoder(sentences, true);
      const loss = generator.reconstructionLoss({ initial: content, z: content }, sentences);
      return { spaces: { style: null, content }, losses: { reconstruction: [1, loss] } };
    },
    write(sentences, _styles, beam) {
      const content = encoder(sentences);
      return generator.write({ initial: content, z: content }, beam);
    },
  };
}
