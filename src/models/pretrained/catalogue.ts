/** The encoders on offer, described well enough to size a run before anything is downloaded. */
import type { Watch } from '../../support/progress.ts';
import type { Resources } from '../model.ts';
import { loadConfig, stageSize } from './families.ts';
import type { EncoderConfig } from './family.ts';
import { modelFiles } from './files.ts';

export const MINILM = 'sentence-transformers/all-MiniLM-L6-v2';

export interface OfferedModel<Config = unknown> {
  /** Its name on the hub, as a setting gives it. */
  name: string;
  label: string;
  summary: string;
  downloadBytes: number;
  config: Config;
  /** Where the hub keeps its safetensors, when the main branch has only a pickle. */
  weightsRevision?: string;
}

type OfferedEncoder = OfferedModel<EncoderConfig>;

const BASE = {
  layers: 12,
  width: 768,
  heads: 12,
  innerWidth: 3072,
  maxTokens: 512,
  activation: 'gelu',
  epsilon: 1e-12,
} as const;

const BERT_BASE: EncoderConfig = { ...BASE, architecture: 'bert', vocabulary: 30522, segments: 2 };

export const ENCODERS: OfferedEncoder[] = [
  {
    name: MINILM,
    label: 'MiniLM',
    summary: 'A small BERT that was trained to match sentences. The best for its cost.',
    downloadBytes: 91_400_000,
    config: { ...BERT_BASE, layers: 6, width: 384, innerWidth: 1536 },
  },
  {
    name: 'google/bert_uncased_L-2_H-128_A-2',
    label: 'Tiny BERT',
    summary: 'Two narrow layers, quick on any laptop.',
    downloadBytes: 18_000_000,
    config: { ...BERT_BASE, layers: 2, width: 128, heads: 2, innerWidth: 512 },
  },
  {
    name: 'google-bert/bert-base-uncased',
    label: 'BERT base, uncased',
    summary: 'The BERT of Devlin et al. Eight times the work of MiniLM.',
    downloadBytes: 440_900_000,
    config: BERT_BASE,
  },
  {
    name: 'google-bert/bert-base-cased',
    label: 'BERT base, cased',
    summary: 'The same, but it sees capital letters, which often carry style.',
    downloadBytes: 436_200_000,
    config: { ...BERT_BASE, vocabulary: 28996 },
  },
  {
    name: 'xlnet/xlnet-base-cased',
    label: 'XLNet base, cased',
    summary: "The thesis's other encoder, with relative positions.",
    downloadBytes: 468_000_000,
    config: { ...BASE, architecture: 'xlnet', vocabulary: 32000 },
    weightsRevision: 'refs/pr/1',
  },
];

export function offeredEncoder(name: string): OfferedEncoder | undefined {
  return ENCODERS.find((encoder) => encoder.name === name);
}

/** An offered encoder may be named without its owner: `bert-base-cased`. */
export function fullName(name: string): string {
  return ENCODERS.find((encoder) => encoder.name.endsWith(`/${name}`))?.name ?? name;
}

/** Fetches at most a config.json, and nothing for an encoder on offer. It refuses a bad model. */
export async function describeEncoder(
  name: string,
  resources: Resources,
  watch?: Watch,
): Promise<Pick<OfferedEncoder, 'config' | 'downloadBytes'>> {
  const offered = offeredEncoder(fullName(name));
  if (offered) return offered;
  const config = await loadConfig(modelFiles(name, resources, watch));
  const weights = stageSize(config, 0) + config.layers * stageSize(config, 1);
  return { config, downloadBytes: 4 * weights };
}
