import { InputError } from '../support/errors.ts';
import { browserResources, cacheStore } from './browser-resources.ts';
import type { Platform } from './platform.ts';

async function refuse(path: string): Promise<never> {
  throw new InputError(`A browser cannot read the path "${path}". Give a File in its place.`);
}

export const platform: Platform = {
  resources: () => browserResources(async () => null),
  paces: () => cacheStore('unbraid-paces'),
  describe: () => navigator.userAgent,
  readCorpusFiles: ([path]) => refuse(path),
  readBytes: refuse,
};
