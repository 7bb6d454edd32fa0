import type { InputFile } from '../corpus/input-file.ts';
import type { Resources } from '../models/model.ts';

/** What differs between Node and a browser. package.json's `#platform` picks one. */
export interface Platform {
  resources(): Resources;
  /** The files at or under these paths, and the name of the folder if they are one. */
  readCorpusFiles(paths: readonly string[]): Promise<{ files: InputFile[]; folder?: string }>;
  /** `checkSize` can refuse the file before it is in memory. */
  readBytes(path: string, checkSize?: (bytes: number, path: string) => void): Promise<Uint8Array>;
}
