import { arch, cpus, release, type } from 'node:os';
import type { Platform } from '../platform.ts';
import { readCorpusFiles } from './corpus-files.ts';
import { readBytes } from './files.ts';
import { diskStore, nodeResources } from './resources.ts';

export const platform: Platform = {
  resources: nodeResources,
  paces: () => diskStore('paces'),
  describe: () =>
    `Node ${process.versions.node}, ${type()} ${release()}, ${cpus()[0]?.model.trim() ?? arch()}`,
  readCorpusFiles,
  readBytes,
};
