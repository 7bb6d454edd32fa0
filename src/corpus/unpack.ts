/** Opens zip, gzip and tar archives, known by their content, and drops what an operating system adds. */
import { InputError, messageOf } from '../support/errors.ts';
import { opensWith, type InputFile } from './input-file.ts';
import { holdTo } from './limits.ts';
import { baseName, inNaturalOrder, isClutter } from './names.ts';
import { filesInZip, zipKind } from './zip.ts';

function damaged(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const cause = messageOf(error) || 'it does not unpack';
  return new InputError(`${path}: the archive is damaged or cut short (${cause}).`);
}

/** Streamed, since a gzip file does not say reliably how large it will be. */
async function gunzip({ path, bytes }: InputFile): Promise<Uint8Array> {
  const packed = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream();
  const reader = packed.pipeThrough(new DecompressionStream('gzip')).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      chunks.push(next.value);
      holdTo('fileBytes', (size += next.value.length), path);
    }
  } catch (error) {
    await reader.cancel().catch(() => undefined);
    throw damaged(path, error);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

const TAR_BLOCK = 512;

function untar({ path, bytes }: InputFile): InputFile[] {
  const field = (from: number, length: number): string =>
    new TextDecoder().decode(bytes.subarray(from, from + length)).split('\0')[0];
  const files: InputFile[] = [];
  let longName: string | undefined;
  for (let at = 0; at < bytes.length && bytes[at] !== 0;) {
    const [start, size] = [at + TAR_BLOCK, parseInt(field(at + 124, 12), 8)];
    if (!(size >= 0 && start + size <= bytes.length)) throw damaged(path, 'an entry is incomplete');
    const type = field(at + 156, 1);
    if (type === '0' || type === '') {
      const name = longName ?? `${field(at + 345, 155)}/${field(at, 100)}`;
      files.push({
        path: name.replace(/^(\.?\/)+/, ''),
        bytes: bytes.subarray(start, start + size),
      });
    }
    // A long name comes as an entry of its own, before the file: GNU's way, then POSIX's.
    if (type === 'L') longName = field(start, size);
    else longName = type === 'x' ? / path=(.*)/.exec(field(start, size))?.[1] : undefined;
    at = start + Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
  return files;
}

/** Every file that is not an archive, in the order of their paths. */
export async function unpack(inputs: readonly InputFile[]): Promise<InputFile[]> {
  const files = new Map<string, InputFile>();
  let size = 0;

  async function open(file: InputFile, depth: number): Promise<void> {
    const { path, bytes } = file;
    holdTo('archiveDepth', depth, path);
    if (opensWith(bytes, '\x1f\x8b')) {
      return open({ path: path.replace(/\.gz$/i, ''), bytes: await gunzip(file) }, depth + 1);
    }
    const isTar = opensWith(bytes, 'ustar', 257) && bytes[99] === 0;
    if (isTar || zipKind(file) === 'archive') {
      const entries = isTar ? untar(file) : filesInZip(file, size);
      for (const entry of entries.filter((each) => !isClutter(each.path))) {
        await open({ ...entry, path: `${path}/${entry.path}` }, depth + 1);
      }
      return;
    }
    holdTo('fileBytes', bytes.length, path);
    holdTo('bytes', (size += bytes.length), path);
    if (files.has(path)) {
      throw new InputError(
        `Two files are called ${baseName(path)}. Give them with their folders, or rename one.`,
      );
    }
    holdTo('files', files.set(path, file).size, path);
  }

  for (const input of inputs) if (!isClutter(input.path)) await open(input, 0);
  return [...files.values()].toSorted((a, b) => inNaturalOrder(a.path, b.path));
}
