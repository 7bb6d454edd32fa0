import { z } from 'zod';
import { FLAN_T5_SMALL } from '../../models/pretrained/t5/catalogue.ts';
import { gruOptions, spaceSizes, stylePull } from '../../models/recurrent/settings.ts';
import { lossWeights, setting, whole, type SettingsOf } from '../../models/settings.ts';
import { attentiveSettings } from '../attentive/settings.ts';
import { splitEncoderSettings } from '../split-encoder/settings.ts';

export const writerSettings = {
  baseModel: setting(z.string().min(1).max(1000).default(FLAN_T5_SMALL), {
    label: 'Base model',
    help: 'The pretrained T5 to start from: a name on the Hugging Face hub, or a folder.',
    basic: true,
    structural: true,
  }),
  adapterRank: setting(whole(1, 256, 16), {
    label: 'Adapter rank',
    help: 'The rank of the change that each of its dense layers may learn.',
    structural: true,
  }),
  ...lossWeights,
  ...spaceSizes,
  partnerShare: attentiveSettings.partnerShare,
  hiddenShare: attentiveSettings.hiddenShare,
  favoursWords: setting(z.boolean().default(false), {
    label: 'Favour words',
    help: 'What sets an example apart from the whole styles acts directly on the choice of each piece, and can settle a word such as thou or ye. It needs pairs.',
    structural: true,
  }),
  batchTokens: splitEncoderSettings.batchTokens,
  beam: gruOptions.beam,
  wordReward: gruOptions.wordReward,
  stylePull,
  keepPull: attentiveSettings.keepPull,
};

export type WriterSettings = SettingsOf<typeof writerSettings>;
