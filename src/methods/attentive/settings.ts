import { z } from 'zod';
import * as gru from '../../models/recurrent/settings.ts';
import { SUBWORDS } from '../../text/subwords.ts';
import { lossWeights, real, setting, type SettingsOf } from '../../models/settings.ts';

/** This is the first method, so forms and files list the shared settings in this order. */
export const attentiveSettings = {
  ...lossWeights,
  ...gru.gruSizes,
  ...gru.spaceSizes,
  ...gru.criticSettings,
  ...gru.gruDropouts,
  partnerShare: setting(real(0, 1, 0.8), {
    label: 'Rebuilt from partner',
    help: "The share of sentences that are rebuilt from their partner's content, not their own.",
  }),
  hiddenShare: setting(real(0, 0.9, 0), {
    label: 'Style words hidden',
    help: 'The share of the text, its most style-bound words, that the content path never sees. It lets a model learn to rewrite without pairs.',
    structural: true,
  }),
  seesWords: setting(z.boolean().default(false), {
    label: 'Generator sees words',
    help: "Attention fetches each source word's embedding beside its content, so swapping one word for another is learned sooner.",
    structural: true,
  }),
  subwords: setting(z.enum(SUBWORDS).default('none'), {
    label: 'Subwords',
    help: 'Cuts words into pieces that the model knows: English contractions, or also the endings of rare words in any language.',
    structural: true,
  }),
  unknownShare: setting(real(0, 0.9, 0), {
    label: 'Words made unknown',
    help: 'The share of the words that partners have in common which training passes off as unknown, so that the model learns to copy a new word wherever it stands.',
  }),
  styleOfWords: setting(z.boolean().default(false), {
    label: 'Style word by word',
    help: 'The style vector is a maximum over the words, learns which of them a partner lacks, and favours them in writing. One word, such as thou, then shows in it.',
    structural: true,
  }),
  ownStyleShare: setting(real(0, 1, 0), {
    label: 'Own style',
    help: 'The share of sentences that are written from their own style vector, not the mean of ten. It lets an example sentence steer a rewrite.',
  }),
  ...gru.gruOptions,
  stylePull: gru.stylePull,
  consensus: setting(z.boolean().default(false), {
    label: 'Consensus',
    help: 'With a beam, takes the candidate that shares most with the others and the source, and not the likeliest.',
  }),
  keepPull: setting(real(0, 100, 0), {
    label: 'Meaning pull',
    help: 'A rewrite loses this much log-probability for each negation, name, number or unknown word that it drops, and for a negation that it adds.',
  }),
};

export type AttentiveSettings = SettingsOf<typeof attentiveSettings>;
