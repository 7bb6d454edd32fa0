/** A model folder that the user dropped on the page is kept as user files named FOLDER/FILE. */
import { InputError } from '../support/errors.ts';

/** Nothing else in a folder is read, least of all pickles and Python. */
const MODEL_FILE =
  /^(config\.json|tokenizer(_config)?\.json|vocab\.txt|spiece\.model|model.*\.safetensors(\.index\.json)?)$/;

export interface FolderFile {
  /** From the dropped folder down, with forward slashes: `my-bert/config.json`. */
  path: string;
  file: Blob;
}

/** The last part of a name that is written as a path, such as `./my-bert`; null for any other. */
export function droppedFolderOf(model: string): string | null {
  if (!/^(\.{0,2}|[a-z]:)[\\/]/i.test(model)) return null;
  return model.split(/[\\/]/).findLast((part) => part !== '') ?? '';
}

/** Stores the files that a model needs, and gives the value for the `encoder` setting. */
export async function storeModelFolder(
  files: readonly FolderFile[],
  addUserFile: (name: string, bytes: Uint8Array) => Promise<void>,
): Promise<string> {
  // The outermost one, since sentence-transformers keeps another in a folder of its own.
  const [config] = files
    .filter(({ path }) => /(^|\/)config\.json$/.test(path))
    .toSorted((a, b) => a.path.length - b.path.length);
  if (!config) throw new InputError('This is not a model folder: it has no config.json.');

  const prefix = config.path.slice(0, -'config.json'.length);
  const folder = prefix.split('/').at(-2) ?? 'model';
  const others = files.filter(
    ({ path }) =>
      path !== config.path && path.startsWith(prefix) && MODEL_FILE.test(path.slice(prefix.length)),
  );
  if (!others.some(({ path }) => path.endsWith('.safetensors'))) {
    throw new InputError(
      `${folder} has no model.safetensors. Other weight files can hold code, so they are never read.`,
    );
  }
  // config.json goes last, since it marks the folder as there.
  for (const { path, file } of [...others, config]) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    await addUserFile(`${folder}/${path.slice(prefix.length)}`, bytes);
  }
  return `./${folder}`;
}
