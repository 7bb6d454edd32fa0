/** The T5s on offer, described well enough to size a run before anything is downloaded. */
import { sum } from '../../../support/arrays.ts';
import type { Watch } from '../../../support/progress.ts';
import type { Resources } from '../../model.ts';
import type { OfferedModel } from '../catalogue.ts';
import { modelFiles } from '../files.ts';
import { denseShapes, loadT5Config, type T5Config } from './config.ts';

export const FLAN_T5_SMALL = 'google/flan-t5-small';

const SMALL: T5Config = {
  layers: { encoder: 8, decoder: 8 },
  width: 512,
  heads: 6,
  headSize: 64,
  innerWidth: 1024,
  vocabulary: 32128,
  gated: true,
  epsilon: 1e-6,
  buckets: 32,
  maxDistance: 128,
  tied: false,
};

/** All of them spell the Latin alphabet, and little else. */
export const T5S: OfferedModel<T5Config>[] = [
  {
    name: FLAN_T5_SMALL,
    label: 'Flan-T5 small',
    summary: 'A small T5 that was taught to follow instructions, in English above all.',
    downloadBytes: 310_300_000,
    config: SMALL,
  },
  {
    name: 'google-t5/t5-small',
    label: 'T5 small',
    summary: 'The first T5, of Raffel et al. A smaller download, and as much work.',
    downloadBytes: 243_400_000,
    config: {
      ...SMALL,
      layers: { encoder: 6, decoder: 6 },
      heads: 8,
      innerWidth: 2048,
      gated: false,
      tied: true,
    },
  },
];

/** The sum, over the dense layers, of a size that depends on a layer's outputs and inputs. */
export function sumOverLayers(
  config: T5Config,
  sizeOf: (outputs: number, inputs: number) => number,
): number {
  return sum(
    Object.values(denseShapes(config)).map(([outputs, inputs]) => sizeOf(outputs, inputs)),
  );
}

export function weightCount(config: T5Config): number {
  const tables = (config.tied ? 1 : 2) * config.vocabulary * config.width;
  return tables + sumOverLayers(config, (outputs, inputs) => outputs * inputs);
}

export async function describeT5(
  name: string,
  resources: Resources,
  watch?: Watch,
): Promise<Pick<OfferedModel<T5Config>, 'config' | 'downloadBytes'>> {
  const offered = T5S.find((model) => model.name === name);
  if (offered) return offered;
  const config = await loadT5Config(modelFiles(name, resources, watch));
  return { config, downloadBytes: 4 * weightCount(config) };
}
