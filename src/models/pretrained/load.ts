/** Reads and checks a model's files, the small ones first, so that a refusal costs no download. */
import type { Watch } from '../../support/progress.ts';
import type { Resources } from '../model.ts';
import { fullName } from './catalogue.ts';
import { familyOf, loadConfig } from './families.ts';
import type { EncoderConfig, ForwardPass } from './family.ts';
import { modelFiles } from './files.ts';
import { loadTokeniser, type Tokeniser } from './tokeniser.ts';
import { openWeights, type WeightReader } from './weights.ts';

export interface PretrainedModel {
  config: EncoderConfig;
  tokeniser: Tokeniser;
  forward: ForwardPass;
  /** Holds the whole weight file in memory for as long as it lives. */
  read: WeightReader;
}

/** `approve` may throw, to turn a model down before its weights are fetched. */
export async function loadPretrained(
  name: string,
  resources: Resources,
  watch?: Watch,
  approve?: (config: EncoderConfig) => void,
): Promise<PretrainedModel> {
  const files = modelFiles(fullName(name), resources, watch);
  const config = await loadConfig(files);
  approve?.(config);
  const tokeniser = await loadTokeniser(files, config);
  const forward = await familyOf(config).loadForward();
  return { config, tokeniser, forward, read: await openWeights(files) };
}
