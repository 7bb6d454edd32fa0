/** What the descriptors of the GRU methods share. */
import { describeEncoder } from '../models/pretrained/catalogue.ts';
import type { GruSettings } from '../models/recurrent/settings.ts';
import { WORD_VECTOR_FILE } from '../text/word-vectors.ts';
import { adaptToCorpus } from './adapt.ts';
import type { Loss, Method, Part, Phase } from './method.ts';

export const RECURRENT = {
  adapt: adaptToCorpus,
  needsPairs: false,
  rewrites: 'generated',
  pretrainedModel: ({ wordVectors }) => (WORD_VECTOR_FILE.test(wordVectors) ? '' : wordVectors),
  downloads: ({ wordVectors }, step) => wordVectors !== '' && step === 0,
  describeModel: describeEncoder,
  effort: { frames: 24, liveFitting: 1500, fitting: 10_000 },
  lossLimit: () => 500,
} satisfies Partial<Method<GruSettings>>;

/** ADNet and its baselines start from the same settings, so that they compare fairly. */
export const PLAIN_SETTINGS = {
  steps: 2000,
  styleSize: 16,
  learningRate: 3e-3,
  wordDropout: 0.2,
  adversaryWeight: 1,
};

export const ENCODING: Part[] = [
  { key: 'sentence', label: 'Sentence', kind: 'text', from: [] },
  { key: 'encoder', label: 'Encoder', kind: 'network', from: ['sentence'] },
  { key: 'content', label: 'Content c', kind: 'content', from: ['encoder'] },
];

export const DISCRIMINATOR_PART: Part = {
  key: 'discriminator',
  label: 'Discriminator D',
  kind: 'critic',
  from: ['content'],
};

export const generating = (from: string[]): Part[] => [
  { key: 'generator', label: 'Generator', kind: 'network', from },
  { key: 'rebuilt', label: 'Rebuilt sentence', kind: 'text', from: ['generator'] },
];

export const RECONSTRUCTION: Loss = {
  key: 'reconstruction',
  label: 'Reconstruction',
  equation: String.raw`-\frac{1}{T}\sum_t \log p(x_t \mid x_{<t}, c, s)`,
};

export const encoderPhase = (explanation: string, losses: Loss[]): Phase => ({
  key: 'encoder',
  label: "Encoder's step",
  explanation,
  updates: ['encoder', 'generator'],
  losses,
});
