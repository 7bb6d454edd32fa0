import { adnet, adnetPhases } from '../adnet/index.ts';
import { defineMethod, type Loss } from '../method.ts';
import { RECURRENT } from '../recurrent.ts';
import { adapt } from './adapt.ts';
import { attentiveSettings } from './settings.ts';

const tex = String.raw;

export const pairLosses = ({ pairWeight }: { pairWeight: number }): Loss[] => [
  {
    key: 'contrast',
    label: 'Find the partner',
    equation: tex`-\log \frac{e^{\cos(c, c')/\tau}}{\sum_j e^{\cos(c, c_j)/\tau}}`,
    off: pairWeight === 0,
    needsPairs: true,
  },
  {
    key: 'distance',
    label: 'Match the partner',
    equation: tex`\lVert \hat c - \hat c' \rVert^2`,
    off: pairWeight === 0,
    needsPairs: true,
  },
];

export const WORDING: Loss = {
  key: 'wording',
  label: 'Know the wording',
  equation: tex`-\operatorname{mean}_{w \in x \setminus x'} \log p(w \mid s)`,
  needsPairs: true,
};

export const attentive = defineMethod({
  ...RECURRENT,
  label: 'Attentive ADNet',
  caveat:
    "The scores describe the sentence's content vector. The generator also sees each word's content and can copy words, so style can still reach it that way.",
  lesson: {
    place: 4,
    text: 'Let the generator look back at each word and copy it, so that it only has to learn what to change. Where two sentences are known to say the same, it rebuilds each from the other’s content, and two pair losses pull their content vectors together. A focus loss, which goes on and off with the motivator, asks that the style vector hold the style and little else. A wording loss keeps in it which common words a sentence has that its partner lacks, so an example sentence can choose between “thou” and “ye”. Without pairs, the words that give a style away are hidden, and the generator learns to put them back. The scores describe the sentence’s content vector: style can still reach the generator through the words that it copies.',
  },
  settings: attentiveSettings,
  adapt,
  presets: {
    classroom: {
      label: 'Classroom',
      summary: 'Attentive ADNet, small enough to finish while a class watches.',
      settings: {
        contentSize: 40,
        styleSize: 32,
        dropout: 0.1,
        adversaryWeight: 1,
        pairWeight: 3,
        partnerShare: 0.9,
        seesWords: true,
        subwords: 'contractions',
        unknownShare: 0.1,
        styleOfWords: true,
        ownStyleShare: 0.8,
        keepPull: 8,
      },
    },
    thorough: {
      label: 'Thorough',
      summary: 'A larger attentive ADNet with dropout and beam search, for rewrites worth reading.',
      settings: {
        steps: 12_000,
        maxLength: 24,
        vocabularySize: 4000,
        embeddingSize: 96,
        hiddenSize: 192,
        contentSize: 48,
        seesWords: true,
        partnerShare: 1,
        learningRate: 3e-3,
        adversaryWeight: 0.2,
        motivatorWeight: 0.1,
        pairWeight: 0.6,
        dropout: 0.25,
        wordDropout: 0.05,
        weightDecay: 0.05,
        beam: 16,
        consensus: true,
        wordReward: 3,
        stylePull: 1,
      },
    },
    unpaired: {
      label: 'Unpaired',
      summary:
        'Attentive ADNet that learns to put back the words that give a style away. Needs no pairs.',
      settings: { steps: 2000, hiddenShare: 0.2, beam: 8, wordReward: 0.3, stylePull: 15 },
    },
  },
  hasStyleSpace: true,
  parts: adnet.parts,
  phases: (settings) =>
    adnetPhases(settings, 'Partners are pulled to one content vector.', [
      {
        key: 'focus',
        label: 'Hold nothing but style',
        equation: tex`\textstyle\sum \lVert s - \bar s_y \rVert^2 \,/\, \sum \lVert s - \bar s \rVert^2`,
        off: settings.motivatorWeight === 0,
      },
      ...pairLosses(settings),
      ...(settings.styleOfWords ? [WORDING] : []),
    ]),
  create: async (context) => (await import('./model.ts')).create(context),
});
