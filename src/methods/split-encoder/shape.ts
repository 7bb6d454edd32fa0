/** What a run's settings come to on a given encoder. */
import { InputError } from '../../support/errors.ts';
import type { EncoderConfig } from '../../models/pretrained/family.ts';
import type { Depth } from '../../models/pretrained/encoder.ts';
import type { SplitSettings } from './settings.ts';

export function depthOf(settings: SplitSettings, config: EncoderConfig): Depth {
  const layers = Math.min(settings.encoderLayers || config.layers, config.layers);
  const stages = 1 + layers;
  const trained = { head: 0, top: Math.min(settings.topLayers, layers), all: stages };
  return { stages, frozen: stages - trained[settings.depth] };
}

/** Embeddings alone are quicker to compute again than to keep. */
export function cachesStates({ frozen }: Depth): boolean {
  return frozen > 1;
}

export function halvesOf(settings: SplitSettings, { width }: EncoderConfig): [number, number] {
  const style = settings.styleWidth || Math.floor(width / 2);
  const content = settings.contentWidth || width - style;
  if (content < 1) {
    throw new InputError(
      `styleWidth=${style} leaves no content, as the encoder is ${width} wide. Lower it, or set contentWidth.`,
    );
  }
  return [style, content];
}

/** How many bundles make a batch: up to four, with room for a few pairs in each. */
export function bundlesOf({ batchSize, batchTokens }: SplitSettings): number {
  return Math.max(1, Math.floor(Math.min(4, batchSize / 8, batchTokens / 256)));
}
