/** Named starting points. Each holds only what differs from the schema's defaults. */
import type { Settings } from './settings.ts';

export interface Preset {
  label: string;
  summary: string;
  settings: Partial<Settings>;
}

const PLAIN: Partial<Settings> = {
  steps: 2000,
  styleSize: 16,
  learningRate: 3e-3,
  wordDropout: 0.2,
  adversaryWeight: 1,
};

export const RECURRENT_PRESETS: Record<string, Preset> = {
  classroom: {
    label: 'Classroom',
    summary: 'Attentive ADNet, small enough to finish while a class watches.',
    settings: { contentSize: 64, dropout: 0.1 },
  },
  thorough: {
    label: 'Thorough',
    summary: 'A larger attentive ADNet with dropout and beam search, for rewrites worth reading.',
    settings: {
      steps: 8000,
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
      beam: 12,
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
  adnet: {
    label: 'ADNet',
    summary: "The paper's model: one content vector, one style vector, two critics.",
    settings: { ...PLAIN, method: 'adnet' },
  },
  'style-embedding': {
    label: 'Style embedding',
    summary: 'The baseline of Fu et al.: one learned vector a style.',
    settings: { ...PLAIN, method: 'style-embedding' },
  },
  seq2seq: {
    label: 'Autoencoder',
    summary: 'A plain seq2seq autoencoder, which makes no attempt to separate anything.',
    settings: { ...PLAIN, method: 'seq2seq' },
  },
};
