import {
  criticSettings,
  autoencoderSettings,
  spaceSizes,
  stylePull,
} from '../../models/recurrent/settings.ts';
import { lossWeights, type SettingsOf } from '../../models/settings.ts';

export const adnetSettings = {
  adversaryWeight: lossWeights.adversaryWeight,
  motivatorWeight: lossWeights.motivatorWeight,
  ...autoencoderSettings,
  ...spaceSizes,
  ...criticSettings,
  stylePull,
};

export type AdnetSettings = SettingsOf<typeof adnetSettings>;
