import type { Platform } from '../platform.ts';
import { readCorpusFiles } from './corpus-files.ts';
import { readBytes } from './files.ts';
import { nodeResources } from './resources.ts';

export const platform: Platform = { resources: nodeResources, readCorpusFiles, readBytes };
