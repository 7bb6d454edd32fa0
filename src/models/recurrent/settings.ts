/** The settings that the GRU models share, in the groups that a method takes them up in. */
import { z } from 'zod';
import { dropout, real, setting, whole, type SettingsOf } from '../settings.ts';

export const gruSizes = {
  vocabularySize: setting(whole(8, 50_000, 3000), {
    label: 'Vocabulary',
    help: 'The most words that get an embedding of their own.',
    structural: true,
  }),
  embeddingSize: setting(whole(4, 1024, 64), {
    label: 'Embedding size',
    help: 'Numbers a word.',
    structural: true,
  }),
  hiddenSize: setting(
    whole(4, 1024, 128).refine((size) => size % 2 === 0, 'must be even'),
    {
      label: 'Hidden size',
      help: 'The state of the GRUs. A two-way encoder has half of it each way.',
      structural: true,
    },
  ),
};

export const gruDropouts = {
  wordDropout: setting(real(0, 0.9, 0.1), {
    label: 'Word dropout',
    help: "The share of the generator's input words that are replaced by the unknown word.",
  }),
  dropout,
};

export const gruOptions = {
  mixedLengths: setting(z.boolean().default(false), {
    label: 'Mixed lengths',
    help: 'Each batch has sentences of all lengths. A step is slower, but long sentences are learned sooner.',
  }),
  sampledWords: setting(whole(0, 50_000, 0), {
    label: 'Sampled words',
    help: "In training the softmax weighs a batch's own words and this many others, which is faster with a large vocabulary. 0 for all.",
  }),
  weightDecay: setting(real(0, 10, 0), {
    label: 'Weight decay',
    help: 'Shrinks the weights a little at each step, against overfitting.',
  }),
  wordVectors: setting(z.string().max(200).default(''), {
    label: 'Word vectors',
    help: 'A GloVe or fastText text file, or a hub encoder, to start the embeddings from. Empty for random.',
    structural: true,
  }),
  frozenWords: setting(z.boolean().default(false), {
    label: 'Frozen words',
    help: 'The embeddings stay as they start, which suits pretrained word vectors.',
    structural: true,
  }),
  beam: setting(whole(1, 16, 1), {
    label: 'Beam',
    help: 'Candidate rewrites kept while writing. 1 is greedy.',
  }),
  wordReward: setting(real(0, 10, 0), {
    label: 'Word reward',
    help: "Added to a candidate's log-probability for each word, up to the source's length, so that a beam does not favour stopping early.",
  }),
};

/** Every GRU model reads these. */
export const gruSettings = { ...gruSizes, ...gruDropouts, ...gruOptions };
export type GruSettings = SettingsOf<typeof gruSettings>;

/** Those that pass a whole sentence through one vector read these. */
export const autoencoderSettings = {
  ...gruSettings,
  readsBackwards: setting(z.boolean().default(false), {
    label: 'Read backwards',
    help: 'The encoder reads the first word last, so that it is freshest when the generator starts.',
    structural: true,
  }),
  orthogonalStart: setting(z.boolean().default(false), {
    label: 'Orthogonal start',
    help: 'Each GRU starts as a rotation of its state, which keeps the order of the words. It wants a rate near 0.001.',
    structural: true,
  }),
};
export type AutoencoderSettings = SettingsOf<typeof autoencoderSettings>;

export const spaceSizes = {
  contentSize: setting(whole(1, 1024, 112), {
    label: 'Content size',
    help: 'Numbers in the content vector.',
    structural: true,
  }),
  styleSize: setting(whole(1, 1024, 8), {
    label: 'Style size',
    help: 'Numbers in the style vector.',
    structural: true,
  }),
};

export const criticSettings = {
  criticLoss: setting(z.enum(['cross-entropy', 'difference']).default('cross-entropy'), {
    label: 'Critic loss',
    help: "Cross-entropy as in the authors' code, or the paper's difference of means with clipped weights.",
    structural: true,
  }),
  criticSteps: setting(whole(1, 20, 1), {
    label: 'Critic steps',
    help: 'Steps that the critics take for each step of the encoder.',
  }),
  criticSize: setting(whole(2, 1024, 64), {
    label: 'Critic size',
    help: "The width of the critics' two hidden layers.",
    structural: true,
  }),
};
export type CriticSettings = SettingsOf<typeof criticSettings>;

export const stylePull = setting(real(0, 100, 0), {
  label: 'Style pull',
  help: 'With a beam, the encoder reads each candidate back. One that is as far from the wanted style as two styles are apart loses this much log-probability.',
});
