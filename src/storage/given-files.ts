/** The files of a corpus, from what a user has picked or dropped. */
import type { InputFile } from '../corpus/input-file.ts';
import { holdTo } from '../corpus/limits.ts';
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';

export interface GivenFile {
  /** With `/` between folders. */
  path: string;
  file: Blob;
}

export async function readGivenFiles(
  files: readonly GivenFile[],
  { onProgress }: Watch,
): Promise<InputFile[]> {
  let size = 0;
  for (const { path, file } of files) {
    holdTo('fileBytes', file.size, path);
    holdTo('bytes', (size += file.size), path);
  }
  const inputs: InputFile[] = [];
  for (const { path, file } of files) {
    onProgress?.({
      task: `Opening file ${inputs.length + 1} of ${files.length}`,
      done: 0,
      total: 0,
    });
    const buffer = await file.arrayBuffer().catch(() => {
      throw new InputError(`${path} has changed or moved since it was chosen. Choose it again.`);
    });
    inputs.push({ path, bytes: new Uint8Array(buffer) });
  }
  return inputs;
}
