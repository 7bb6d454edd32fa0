/** What the page says about an encoder before a run starts. It never loads TF.js. */
import type { Settings } from './settings.ts';
import type { Watch } from '../support/progress.ts';
import type { Resources } from '../models/model.ts';
import { fullName, offeredEncoder } from '../models/pretrained/catalogue.ts';
import { loadConfig, type EncoderConfig } from '../models/pretrained/config.ts';
import { stageSize } from '../models/pretrained/layout.ts';

export { ENCODERS } from '../models/pretrained/catalogue.ts';
export { checkFit, type Fit } from './split-encoder/fit.ts';

export interface EncoderAbout {
  config: EncoderConfig;
  /** For an encoder that is not on offer, this is reckoned from its shape. */
  downloadBytes: number;
}

/** Fetches at most a config.json, and nothing for an encoder on offer. It refuses a bad model. */
export async function describeEncoder(
  name: Settings['encoder'],
  resources: Resources,
  watch?: Watch,
): Promise<EncoderAbout> {
  const offered = offeredEncoder(fullName(name));
  if (offered) return offered;
  const config = await loadConfig(name, resources, watch);
  const weights = stageSize(config, 0) + config.layers * stageSize(config, 1);
  return { config, downloadBytes: 4 * weights };
}
