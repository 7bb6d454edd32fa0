/** Says how much memory a run needs, and refuses one that a browser tab cannot hold. */
import { sumOverLayers, weightCount } from '../../models/pretrained/t5/catalogue.ts';
import type { T5Config } from '../../models/pretrained/t5/config.ts';
import { FILE_LIMIT, gib, MEMORY_LIMIT } from '../../models/limits.ts';
import type { Fit } from '../method.ts';
import type { WriterSettings } from './settings.ts';

export function checkFit(settings: WriterSettings, config: T5Config): Fit<WriterSettings> {
  const adapters = sumOverLayers(
    config,
    (outputs, inputs) => settings.adapterRank * (outputs + inputs),
  );
  // A layer's input and output are kept for the backward pass, and a second reading doubles the encoder's.
  const perPiece =
    sumOverLayers(config, (outputs, inputs) => outputs + inputs) *
    (settings.hiddenShare > 0 ? 1.4 : 1);
  const bytesAt = (pieces: number): number =>
    4 * (weightCount(config) + 4 * adapters + pieces * perPiece);
  const memoryBytes = bytesAt(settings.batchTokens);
  // The weight file is held while it is read, outside the memory that has the limit.
  const fileBytes = 4 * weightCount(config);
  const fit = {
    memoryBytes: memoryBytes + fileBytes,
    cacheBytes: 0,
    checkpointBytes: 4 * 3 * adapters,
  };
  const tooLarge = fileBytes > FILE_LIMIT;
  if (!tooLarge && memoryBytes <= MEMORY_LIMIT) return { ...fit, refusal: null };

  const batchTokens = tooLarge
    ? undefined
    : [768, 512, 256].find((pieces) => bytesAt(pieces) <= MEMORY_LIMIT);
  const cause = tooLarge
    ? `its weights alone are ${gib(fileBytes)}, and a tab can read ${gib(FILE_LIMIT)}`
    : `a step needs about ${gib(memoryBytes)} of memory, and a tab has ${gib(MEMORY_LIMIT)} to give`;
  const remedy = batchTokens ? `This fits: batchTokens=${batchTokens}.` : 'Choose a smaller model.';
  const text = `${settings.baseModel} cannot train with these settings: ${cause}. ${remedy}`;
  return { ...fit, refusal: { text, changes: batchTokens ? { batchTokens } : {} } };
}
