import { z } from 'zod';
import * as gru from '../../models/recurrent/settings.ts';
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
  ...gru.gruOptions,
  stylePull: gru.stylePull,
};

export type AttentiveSettings = SettingsOf<typeof attentiveSettings>;
