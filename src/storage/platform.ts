import type { InputFile } from '../corpus/input-file.ts';
import type { Resources, Store } from '../models/model.ts';

/** What differs between Node and a browser. package.json's `#platform` picks one. */
export interface Platform {
  resources(): Resources;
  /** Keeps how fast this machine's backends were found to be. It may lose any of that. */
  paces(): Store;
  /** The browser, or Node and the system, with their versions. */
  describe(): string;
  /** The files at or under these paths, and the name of the folder if they are one. */
  readCorpusFiles(paths: readonly string[]): Promise<{ files: InputFile[]; folder?: string }>;
  /** `checkSize` can refuse the file before it is in memory. */
  readBytes(path: string, checkSize?: (bytes: number, path: string) => void): Promise<Uint8Array>;
}
