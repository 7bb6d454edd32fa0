import { defineMethod } from '../method.ts';
import {
  DISCRIMINATOR_PART,
  ENCODING,
  encoderPhase,
  generating,
  PLAIN_SETTINGS,
  RECONSTRUCTION,
  RECURRENT,
} from '../recurrent.ts';
import { styleEmbeddingSettings } from './settings.ts';

const tex = String.raw;

export const styleEmbedding = defineMethod({
  ...RECURRENT,
  label: 'Style embedding',
  lesson: {
    place: 2,
    text: 'Add a discriminator, and simply tell the generator the style, by one learned vector for each (Fu et al., 2018). Style becomes a switch. The model cannot read the style of a new sentence, so it has no style space.',
  },
  settings: styleEmbeddingSettings,
  presets: {
    'style-embedding': {
      label: 'Style embedding',
      summary: 'The baseline of Fu et al.: one learned vector a style.',
      settings: PLAIN_SETTINGS,
    },
  },
  hasStyleSpace: false,
  parts: [
    ...ENCODING,
    { key: 'label', label: 'Style label', kind: 'text', from: [] },
    { key: 'style', label: 'Learned style s', kind: 'style', from: ['label'] },
    DISCRIMINATOR_PART,
    ...generating(['content', 'style']),
  ],
  phases: ({ adversaryWeight }) => [
    {
      ...encoderPhase(
        'Encoder and generator learn to rebuild the sentence and to leave the discriminator unsure.',
        [
          RECONSTRUCTION,
          {
            key: 'adversarial',
            byCritic: true,
            label: 'Fool the discriminator',
            equation: tex`\sum_k D_k(c) \log D_k(c)`,
            off: adversaryWeight === 0,
          },
        ],
      ),
      updates: ['encoder', 'style', 'generator'],
    },
    {
      key: 'critics',
      label: "Discriminator's step",
      explanation:
        'The encoder holds still while the discriminator learns to read the style from the content.',
      updates: ['discriminator'],
      losses: [{ key: 'discriminator', label: 'Discriminator', equation: tex`-\log D_y(c)` }],
    },
  ],
  create: async (context) => (await import('./model.ts')).create(context),
});
