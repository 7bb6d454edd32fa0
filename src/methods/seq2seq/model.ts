/** The plain autoencoder baseline: one vector, and nothing asked of it but to rebuild its sentence. */
import * as tf from '@tensorflow/tfjs';
import { gruEncoder, gruGenerator } from '../../models/recurrent/autoencoder.ts';
import type { Design } from '../../models/recurrent/network.ts';

export const seq2seq: Design = {
  likesPairs: false,

  build(blueprint) {
    const encoder = gruEncoder(blueprint);
    const generator = gruGenerator(blueprint, blueprint.settings.hiddenSize);

    return {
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
  },
};
