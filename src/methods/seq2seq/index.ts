import { autoencoderSettings } from '../../models/recurrent/settings.ts';
import { defineMethod } from '../method.ts';
import {
  ENCODING,
  encoderPhase,
  generating,
  PLAIN_SETTINGS,
  RECONSTRUCTION,
  RECURRENT,
} from '../recurrent.ts';

export const seq2seq = defineMethod({
  ...RECURRENT,
  label: 'Autoencoder',
  caveat: 'This model knows no styles, so every rewrite is a plain rebuild.',
  lesson: {
    place: 1,
    text: 'Squeeze the sentence into one vector, and rebuild it. Nothing asks for style and content to part, so this is the baseline: whatever it scores, a method gets for free.',
  },
  settings: autoencoderSettings,
  presets: {
    seq2seq: {
      label: 'Autoencoder',
      summary: 'A plain seq2seq autoencoder, which makes no attempt to separate anything.',
      settings: PLAIN_SETTINGS,
    },
  },
  hasStyleSpace: false,
  parts: [...ENCODING, ...generating(['content'])],
  phases: () => [
    encoderPhase('Encoder and generator learn to rebuild the sentence.', [
      { ...RECONSTRUCTION, equation: String.raw`-\frac{1}{T}\sum_t \log p(x_t \mid x_{<t}, c)` },
    ]),
  ],
  create: async (context) => (await import('./model.ts')).create(context),
});
