/** A model folder that the user dropped on the page is kept as user files named FOLDER/FILE. */
import CRC32 from 'crc-32';
import type { Resources } from '../models/model.ts';
import { InputError } from '../support/errors.ts';

/** Nothing else in a folder is read, least of all pickles and Python. */
const SMALL_FILES = ['tokenizer.json', 'tokenizer_config.json', 'vocab.txt', 'spiece.model'];
const WEIGHT_FILE = /^model.*\.safetensors(\.index\.json)?$/;

type UserFile = Resources['userFile'];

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

const numbered = (folder: string, n: number): string => (n > 1 ? `${folder} (${n})` : folder);

/** The stored folders that came with this name: "bert", "bert (2)", and so on. */
export async function foldersNamed(folder: string, userFile: UserFile): Promise<string[]> {
  const names: string[] = [];
  while (await userFile(`${numbered(folder, names.length + 1)}/config.json`)) {
    names.push(numbered(folder, names.length + 1));
  }
  return names;
}

/**
 * Stores the files that a model needs, and gives the value for the `encoder` setting. Runs depend
 * on a stored folder, so another of the same name gets a number.
 */
export async function storeModelFolder(
  files: readonly FolderFile[],
  addUserFile: (name: string, bytes: Uint8Array) => Promise<void>,
  userFile: UserFile = async () => null,
): Promise<string> {
  // The outermost one, since sentence-transformers keeps another in a folder of its own.
  const [config] = files
    .filter(({ path }) => /(^|\/)config\.json$/.test(path))
    .toSorted((a, b) => a.path.length - b.path.length);
  if (!config) throw new InputError('This is not a model folder: it has no config.json.');

  const prefix = config.path.slice(0, -'config.json'.length);
  const folder = prefix.split('/').at(-2) ?? 'model';
  const needed = new Map<string, Blob>();
  for (const { path, file } of files.filter((each) => each.path.startsWith(prefix))) {
    const name = path.slice(prefix.length);
    if (SMALL_FILES.includes(name) || WEIGHT_FILE.test(name)) needed.set(name, file);
  }
  if (![...needed.keys()].some((name) => name.endsWith('.safetensors'))) {
    throw new InputError(
      `${folder} has no model.safetensors. Other weight files can hold code, so they are never read.`,
    );
  }
  // config.json goes last, since it marks the folder as there.
  needed.set('config.json', config.file);

  const taken = await foldersNamed(folder, userFile);
  for (const name of taken) if (await holds(name, needed, userFile)) return `./${name}`;
  const free = numbered(folder, taken.length + 1);
  for (const [name, file] of needed) await addUserFile(`${free}/${name}`, await bytesOf(file));
  return `./${free}`;
}

async function holds(
  folder: string,
  files: Map<string, Blob>,
  userFile: UserFile,
): Promise<boolean> {
  for (const name of new Set([...SMALL_FILES, ...files.keys()])) {
    const stored = (await userFile(`${folder}/${name}`)) ?? new Uint8Array();
    const given = await bytesOf(files.get(name) ?? new Blob());
    if (!areSame(stored, given)) return false;
  }
  return true;
}

/** Likewise for a single file, such as word vectors: "glove.txt", or else "glove (2).txt". */
export async function nameForUserFile(
  name: string,
  bytes: Uint8Array,
  userFile: UserFile,
): Promise<string> {
  for (let n = 1; ; n++) {
    const candidate = name.replace(/^.*(?=\.)|.*/, (stem) => numbered(stem, n));
    const stored = await userFile(candidate);
    if (!stored || areSame(stored, bytes)) return candidate;
  }
}

const areSame = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && CRC32.buf(a) === CRC32.buf(b);

const bytesOf = async (file: Blob): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());
