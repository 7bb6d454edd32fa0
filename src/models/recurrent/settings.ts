/** The settings of the methods built from GRUs. The split encoder reads a few of them too. */
import { z } from 'zod';
import { real, setting, whole } from '../setting.ts';

const RECURRENT = ['attentive', 'adnet', 'style-embedding', 'seq2seq'] as const;
const ADVERSARIAL = ['attentive', 'adnet', 'style-embedding'] as const;
const ADNETS = ['attentive', 'adnet'] as const;
const ATTENTIVE = ['attentive'] as const;

export const recurrentSettings = {
  adversaryWeight: setting(real(0, 100, 0.3), {
    label: 'Discriminator weight',
    help: 'How hard the encoder hides style from the content vector. 0 is off.',
    methods: [...ADVERSARIAL, 'split-encoder'],
    basic: true,
  }),
  motivatorWeight: setting(real(0, 100, 1), {
    label: 'Motivator weight',
    help: 'How hard the encoder puts style into the style vector. 0 is off.',
    methods: [...ADNETS, 'split-encoder'],
    basic: true,
  }),
  pairWeight: setting(real(0, 100, 1), {
    label: 'Pair loss weight',
    help: 'How hard sentences that say the same are pulled together. 0 is off.',
    methods: [...ATTENTIVE, 'split-encoder'],
    basic: true,
  }),
  vocabularySize: setting(whole(8, 50_000, 3000), {
    label: 'Vocabulary',
    help: 'The most words that get an embedding of their own.',
    methods: RECURRENT,
    structural: true,
  }),
  embeddingSize: setting(whole(4, 1024, 64), {
    label: 'Embedding size',
    help: 'Numbers a word.',
    methods: RECURRENT,
    structural: true,
  }),
  hiddenSize: setting(
    whole(4, 1024, 128).refine((size) => size % 2 === 0, 'must be even'),
    {
      label: 'Hidden size',
      help: 'The state of the GRUs. A two-way encoder has half of it each way.',
      methods: RECURRENT,
      structural: true,
    },
  ),
  contentSize: setting(whole(1, 1024, 112), {
    label: 'Content size',
    help: 'Numbers in the content vector.',
    methods: ADNETS,
    structural: true,
  }),
  styleSize: setting(whole(1, 1024, 8), {
    label: 'Style size',
    help: 'Numbers in the style vector.',
    methods: ADVERSARIAL,
    structural: true,
  }),
  criticLoss: setting(z.enum(['cross-entropy', 'difference']).default('cross-entropy'), {
    label: 'Critic loss',
    help: "Cross-entropy as in the authors' code, or the paper's difference of means with clipped weights.",
    methods: ADNETS,
    structural: true,
  }),
  criticSteps: setting(whole(1, 20, 1), {
    label: 'Critic steps',
    help: 'Steps that the critics take for each step of the encoder.',
    methods: ADVERSARIAL,
  }),
  criticSize: setting(whole(2, 1024, 64), {
    label: 'Critic size',
    help: "The width of the critics' two hidden layers.",
    methods: ADNETS,
    structural: true,
  }),
  wordDropout: setting(real(0, 0.9, 0.1), {
    label: 'Word dropout',
    help: "The share of the generator's input words that are replaced by the unknown word.",
    methods: RECURRENT,
  }),
  dropout: setting(real(0, 0.9, 0), {
    label: 'Dropout',
    help: 'The share of activations that are zeroed in training, against overfitting.',
  }),
  partnerShare: setting(real(0, 1, 0.8), {
    label: 'Rebuilt from partner',
    help: "The share of sentences that are rebuilt from their partner's content, not their own.",
    methods: ATTENTIVE,
  }),
  hiddenShare: setting(real(0, 0.9, 0), {
    label: 'Style words hidden',
    help: 'The share of the text, its most style-bound words, that the content path never sees. It lets a model learn to rewrite without pairs.',
    methods: ATTENTIVE,
    structural: true,
  }),
  seesWords: setting(z.boolean().default(false), {
    label: 'Generator sees words',
    help: "Attention fetches each source word's embedding beside its content, so swapping one word for another is learned sooner.",
    methods: ATTENTIVE,
    structural: true,
  }),
  weightDecay: setting(real(0, 10, 0), {
    label: 'Weight decay',
    help: 'Shrinks the weights a little at each step, against overfitting.',
    methods: RECURRENT,
  }),
  wordVectors: setting(z.string().max(200).default(''), {
    label: 'Word vectors',
    help: 'A GloVe or fastText text file, or a hub encoder, to start the embeddings from. Empty for random.',
    methods: RECURRENT,
    structural: true,
  }),
  beam: setting(whole(1, 16, 1), {
    label: 'Beam',
    help: 'Candidate rewrites kept while writing. 1 is greedy.',
    methods: RECURRENT,
  }),
  wordReward: setting(real(0, 10, 0), {
    label: 'Word reward',
    help: "Added to a candidate's log-probability for each word, up to the source's length, so that a beam does not favour stopping early.",
    methods: RECURRENT,
  }),
  stylePull: setting(real(0, 100, 0), {
    label: 'Style pull',
    help: 'With a beam, the encoder reads each candidate back. One that is as far from the wanted style as two styles are apart loses this much log-probability.',
    methods: ADNETS,
  }),
};
