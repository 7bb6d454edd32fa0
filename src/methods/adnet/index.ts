import { MINILM } from '../../models/pretrained/catalogue.ts';
import { defineMethod, type Loss, type Phase } from '../method.ts';
import {
  DISCRIMINATOR_PART,
  ENCODING,
  encoderPhase,
  generating,
  PLAIN_SETTINGS,
  RECONSTRUCTION,
  RECURRENT,
} from '../recurrent.ts';
import { adnetSettings, type AdnetSettings } from './settings.ts';

const tex = String.raw;

const FULL_SETTINGS = {
  // As in ADNet's released code. MiniLM's table stands in for its fastText.
  maxLength: 20,
  wordVectors: MINILM,
  frozenWords: true,
  embeddingSize: 300,
  hiddenSize: 256,
  contentSize: 128,
  styleSize: 128,
  mixedLengths: true,
  learningRate: 1e-3,
  adversaryWeight: 1,
  // As in the paper.
  criticSteps: 1,
  // Ours, so that a processor gets there. docs/methods.md says what each is worth.
  batchSize: 256,
  steps: 4800,
  criticSize: 128,
  vocabularySize: 12_000,
  sampledWords: 400,
  readsBackwards: true,
  orthogonalStart: true,
};

/** A method that builds on ADNet adds to the encoder's aim, and to its losses. */
export function adnetPhases(
  settings: Pick<AdnetSettings, 'criticLoss' | 'adversaryWeight' | 'motivatorWeight'>,
  furtherAim = '',
  furtherLosses: Loss[] = [],
): Phase[] {
  const asPrinted = settings.criticLoss === 'difference';
  const aim =
    'The critics hold still while encoder and generator learn to rebuild the sentence, to leave the discriminator guessing and to help the motivator.';
  return [
    encoderPhase(`${aim} ${furtherAim}`.trim(), [
      RECONSTRUCTION,
      {
        key: 'adversarial',
        byCritic: true,
        label: 'Fool the discriminator',
        equation: asPrinted ? tex`-L_D` : tex`-\frac{1}{K}\sum_k \log D_k(c)`,
        off: settings.adversaryWeight === 0,
      },
      {
        key: 'motivation',
        byCritic: true,
        label: 'Help the motivator',
        equation: asPrinted ? tex`L_M` : tex`-\log M_y(s)`,
        off: settings.motivatorWeight === 0,
      },
      ...furtherLosses,
    ]),
    {
      key: 'critics',
      label: "Critics' step",
      explanation:
        'The encoder holds still while both critics learn to read the style from their vector.',
      updates: ['discriminator', 'motivator'],
      losses: [
        {
          key: 'discriminator',
          label: 'Discriminator',
          equation: asPrinted
            ? tex`L_D = \mathbb{E}_a[D(c)] - \mathbb{E}_b[D(c)]`
            : tex`-\log D_y(c)`,
        },
        {
          key: 'motivator',
          label: 'Motivator',
          equation: asPrinted
            ? tex`L_M = \mathbb{E}_a[M(s)] - \mathbb{E}_b[M(s)]`
            : tex`-\log M_y(s)`,
        },
      ],
    },
  ];
}

export const adnet = defineMethod({
  ...RECURRENT,
  label: 'ADNet',
  lesson: {
    place: 3,
    text: 'Let the encoder read the style too, and add the motivator (Romanov et al., 2019, who say “form” and “meaning”). Every sentence now has a style vector of its own, so styles can be blended or borrowed. It needs no pairs. But a whole sentence must pass through one vector, and that takes long to learn.',
  },
  settings: adnetSettings,
  presets: {
    adnet: {
      label: 'ADNet',
      summary: "The paper's model: one content vector, one style vector, two critics.",
      settings: PLAIN_SETTINGS,
    },
    'adnet-full': {
      label: 'ADNet, full size',
      summary:
        "ADNet with the sizes and the critic loss of its authors' code. It takes 40 minutes on one core.",
      settings: FULL_SETTINGS,
    },
    'adnet-paper': {
      label: 'ADNet, full size, as printed',
      summary: "The same sizes, with the paper's own critic loss.",
      settings: {
        ...FULL_SETTINGS,
        criticLoss: 'difference',
        // The paper gives no weights. Its losses run to tens, and at larger ones drown the rebuilding.
        adversaryWeight: 0.1,
        motivatorWeight: 0.003,
      },
    },
  },
  hasStyleSpace: true,
  parts: [
    ...ENCODING,
    { key: 'style', label: 'Style s', kind: 'style', from: ['encoder'] },
    DISCRIMINATOR_PART,
    ...generating(['content', 'style']),
    { key: 'motivator', label: 'Motivator M', kind: 'critic', from: ['style'] },
  ],
  phases: adnetPhases,
  create: async (context) => (await import('./model.ts')).create(context),
});
