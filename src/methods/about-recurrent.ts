/** The GRU methods as the screens describe and draw them. */
import type { LossAbout, MethodAbout, PartAbout, PhaseAbout } from './method.ts';

const tex = String.raw;

const RECONSTRUCTION: LossAbout = {
  key: 'reconstruction',
  label: 'Reconstruction',
  equation: tex`-\frac{1}{T}\sum_t \log p(x_t \mid x_{<t}, c, s)`,
};
const ADVERSARIAL: LossAbout = {
  key: 'adversarial',
  label: 'Fool the discriminator',
  equation: tex`-\frac{1}{K}\sum_k \log D_k(c)`,
  weight: 'adversaryWeight',
};
const MOTIVATION: LossAbout = {
  key: 'motivation',
  label: 'Help the motivator',
  equation: tex`-\log M_y(s)`,
  weight: 'motivatorWeight',
};
const FOCUS: LossAbout = {
  key: 'focus',
  label: 'Hold nothing but style',
  equation: tex`\frac{\sum \lVert s - \bar s_y \rVert^2}{\sum \lVert s - \bar s \rVert^2}`,
  weight: 'motivatorWeight',
};
const DISCRIMINATOR: LossAbout = {
  key: 'discriminator',
  label: 'Discriminator',
  equation: tex`-\log D_y(c)`,
};
const MOTIVATOR: LossAbout = { key: 'motivator', label: 'Motivator', equation: tex`-\log M_y(s)` };
const PAIR_LOSSES: LossAbout[] = [
  {
    key: 'contrast',
    label: 'Find the partner',
    equation: tex`-\log \frac{e^{\cos(c, c')/\tau}}{\sum_j e^{\cos(c, c_j)/\tau}}`,
    weight: 'pairWeight',
    needsPairs: true,
  },
  {
    key: 'distance',
    label: 'Match the partner',
    equation: tex`\lVert \hat c - \hat c' \rVert^2`,
    weight: 'pairWeight',
    needsPairs: true,
  },
];

const ENCODING: PartAbout[] = [
  { key: 'sentence', label: 'Sentence', kind: 'text', from: [] },
  { key: 'encoder', label: 'Encoder', kind: 'network', from: ['sentence'] },
  { key: 'content', label: 'Content c', kind: 'content', from: ['encoder'] },
];
const DISCRIMINATOR_PART: PartAbout = {
  key: 'discriminator',
  label: 'Discriminator D',
  kind: 'critic',
  from: ['content'],
};
const generating = (from: string[]): PartAbout[] => [
  { key: 'generator', label: 'Generator', kind: 'network', from },
  { key: 'rebuilt', label: 'Rebuilt sentence', kind: 'text', from: ['generator'] },
];
const ADNET_PARTS: PartAbout[] = [
  ...ENCODING,
  { key: 'style', label: 'Style s', kind: 'style', from: ['encoder'] },
  DISCRIMINATOR_PART,
  ...generating(['content', 'style']),
  { key: 'motivator', label: 'Motivator M', kind: 'critic', from: ['style'] },
];

const encoderPhase = (explanation: string, losses: LossAbout[]): PhaseAbout => ({
  key: 'encoder',
  label: "Encoder's step",
  explanation,
  updates: ['encoder', 'generator'],
  losses,
});
const CRITICS_PHASE: PhaseAbout = {
  key: 'critics',
  label: "Critics' step",
  explanation:
    'The encoder holds still while both critics learn to read the style from their vector.',
  updates: ['discriminator', 'motivator'],
  losses: [DISCRIMINATOR, MOTIVATOR],
};
const ADNET_AIM =
  'The critics hold still while encoder and generator learn to rebuild the sentence, to leave the discriminator guessing and to help the motivator.';

export const ADNET_ABOUT: MethodAbout = {
  label: 'ADNet',
  summary:
    'Squeezes a sentence into a content vector and a style vector. A discriminator drives style out of the first, and a motivator draws it into the second.',
  needsPairs: false,
  rewrites: 'generated',
  parts: ADNET_PARTS,
  phases: [encoderPhase(ADNET_AIM, [RECONSTRUCTION, ADVERSARIAL, MOTIVATION]), CRITICS_PHASE],
};

export const ATTENTIVE_ABOUT: MethodAbout = {
  label: 'Attentive ADNet',
  summary:
    "ADNet with a generator that can look back at each word and copy it. Where there are pairs, it pulls partners' content vectors together.",
  needsPairs: false,
  rewrites: 'generated',
  caveat:
    "The scores describe the sentence's content vector. The generator also sees each word's content and can copy words, so style can still reach it that way.",
  parts: ADNET_PARTS,
  phases: [
    encoderPhase(`${ADNET_AIM} Partners are pulled to one content vector.`, [
      RECONSTRUCTION,
      ADVERSARIAL,
      MOTIVATION,
      FOCUS,
      ...PAIR_LOSSES,
    ]),
    CRITICS_PHASE,
  ],
};

export const STYLE_EMBEDDING_ABOUT: MethodAbout = {
  label: 'Style embedding',
  summary:
    'A baseline with no style space: the generator is told the style by one learned vector for each, and a linear discriminator drives style out of the content.',
  needsPairs: false,
  rewrites: 'generated',
  parts: [
    ...ENCODING,
    { key: 'label', label: 'Style label', kind: 'text', from: [] },
    { key: 'style', label: 'Learned style s', kind: 'style', from: ['label'] },
    DISCRIMINATOR_PART,
    ...generating(['content', 'style']),
  ],
  phases: [
    {
      ...encoderPhase(
        'Encoder and generator learn to rebuild the sentence and to leave the discriminator unsure.',
        [RECONSTRUCTION, { ...ADVERSARIAL, equation: tex`\sum_k D_k(c) \log D_k(c)` }],
      ),
      updates: ['encoder', 'style', 'generator'],
    },
    {
      key: 'critics',
      label: "Discriminator's step",
      explanation:
        'The encoder holds still while the discriminator learns to read the style from the content.',
      updates: ['discriminator'],
      losses: [DISCRIMINATOR],
    },
  ],
};

export const SEQ2SEQ_ABOUT: MethodAbout = {
  label: 'Autoencoder',
  summary:
    'A baseline that only learns to rebuild a sentence from one vector, in which style and content stay mixed.',
  needsPairs: false,
  rewrites: 'generated',
  caveat: 'This model knows no styles, so every rewrite is a plain rebuild.',
  parts: [...ENCODING, ...generating(['content'])],
  phases: [
    encoderPhase('Encoder and generator learn to rebuild the sentence.', [
      { ...RECONSTRUCTION, equation: tex`-\frac{1}{T}\sum_t \log p(x_t \mid x_{<t}, c)` },
    ]),
  ],
};

/** The losses that read otherwise when `criticLoss` is the paper's difference of means. */
export const DIFFERENCE_EQUATIONS: Record<string, string> = {
  discriminator: tex`L_D = \mathbb{E}_a[D(c)] - \mathbb{E}_b[D(c)]`,
  motivator: tex`L_M = \mathbb{E}_a[M(s)] - \mathbb{E}_b[M(s)]`,
  adversarial: tex`-L_D`,
  motivation: tex`L_M`,
};
