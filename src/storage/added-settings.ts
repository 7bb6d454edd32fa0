/**
 * Runs and links spell out every setting, so a changed default or preset never reaches them. A
 * setting that is newer than they are would, and this is where it is kept from doing so.
 */
import type { SettingChanges } from '../methods/settings.ts';

/** Each setting that release 1.0.0 lacked, with the value that makes a run behave as it did then. */
export const ADDED_SETTINGS: SettingChanges = {
  baseModel: 'google/flan-t5-small',
  adapterRank: 16,
  separateAdams: false,
  subwords: 'none',
  unknownShare: 0,
  styleOfWords: false,
  ownStyleShare: 0,
  keepPull: 0,
  consensus: false,
  settlingPairs: 0,
  discrepancyWeight: 0,
  readsBackwards: false,
  orthogonalStart: false,
  favoursWords: false,
  mixedLengths: false,
  frozenWords: false,
  sampledWords: 0,
};

export function withAddedSettings<Stored extends object>(stored: Stored): Stored {
  return { ...ADDED_SETTINGS, ...stored };
}
