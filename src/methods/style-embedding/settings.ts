import {
  criticSettings,
  autoencoderSettings,
  spaceSizes,
} from '../../models/recurrent/settings.ts';
import { lossWeights, type SettingsOf } from '../../models/settings.ts';

export const styleEmbeddingSettings = {
  adversaryWeight: lossWeights.adversaryWeight,
  styleSize: spaceSizes.styleSize,
  criticSteps: criticSettings.criticSteps,
  ...autoencoderSettings,
};

export type StyleEmbeddingSettings = SettingsOf<typeof styleEmbeddingSettings>;
