/** Zip archives: what kind each is, and its entries, held to the limits and to their checksums. */
import CRC32 from 'crc-32';
import { unzipSync } from 'fflate';
import { InputError } from '../support/errors.ts';
import { damaged, opensWith, type InputFile } from './input-file.ts';
import { holdTo } from './limits.ts';
import { isClutter } from './names.ts';

const DIRECTORY_END = 0x06054b50;
const DIRECTORY_ENTRY = 0x02014b50;
const ENTRY_BYTES = 46;

/** Reads only the archive's table of contents. */
function contentsOf({ path, bytes }: InputFile): { name: string; size: number }[] {
  const entries: { name: string; size: number }[] = [];
  try {
    unzipSync(bytes, {
      filter({ name, originalSize }) {
        holdTo('files', entries.push({ name, size: originalSize }), path);
        return false;
      },
    });
  } catch (error) {
    throw damaged(path, error);
  }
  return entries;
}

/** In the order of the entries. fflate neither checks these nor notices a password. */
function checksumsOf({ path, bytes }: InputFile): number[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let end = bytes.length - 22;
  while (view.getUint32(end, true) !== DIRECTORY_END) end--;
  const checksums: number[] = [];
  let at = view.getUint32(end + 16, true);
  while (at < end && view.getUint32(at, true) === DIRECTORY_ENTRY) {
    if (bytes[at + 8] & 1) throw new InputError(`${path} needs a password. Unpack it first.`);
    checksums.push(view.getInt32(at + 16, true));
    at += [28, 30, 32].reduce((sum, field) => sum + view.getUint16(at + field, true), ENTRY_BYTES);
  }
  return checksums;
}

/** macOS writes names in UTF-8 without saying so, and they then come as a letter a byte. */
function pathOf(name: string): string {
  const bytes = Uint8Array.from(name, (letter) => letter.charCodeAt(0));
  const unicode = new TextDecoder().decode(bytes);
  return (/[\u0100-\uffff]/.test(name) || unicode.includes('\ufffd') ? name : unicode).replaceAll(
    '\\',
    '/',
  );
}

/** Workbooks, documents and Unbraid's own runs are zip files too. */
export function zipKind(file: InputFile): 'archive' | 'xlsx' | 'document' | 'run' | null {
  if (!opensWith(file.bytes, 'PK\x03\x04') && !opensWith(file.bytes, 'PK\x05\x06')) return null;
  const names = contentsOf(file).map(({ name }) => name);
  if (names.includes('xl/workbook.xml')) return 'xlsx';
  if (names.includes('[Content_Types].xml') || names.includes('mimetype')) return 'document';
  const hasWeights = names.some((name) => name.endsWith('.safetensors'));
  return hasWeights && names.includes('manifest.json') ? 'run' : 'archive';
}

export function unzip(file: InputFile, bytesSoFar = 0): InputFile[] {
  const isWanted = (name: string): boolean => !/[/\\]$/.test(name) && !isClutter(pathOf(name));
  const entries = contentsOf(file);
  let total = bytesSoFar;
  for (const { name, size } of entries.filter((entry) => isWanted(entry.name))) {
    holdTo('fileBytes', size, `${file.path}/${pathOf(name)}`);
    holdTo('bytes', (total += size), file.path);
  }
  try {
    const checksums = checksumsOf(file);
    const contents = unzipSync(file.bytes, { filter: ({ name }) => isWanted(name) });
    return entries.flatMap(({ name }, index) => {
      if (!isWanted(name)) return [];
      if (index < checksums.length && CRC32.buf(contents[name]) !== checksums[index]) {
        throw new Error(`${pathOf(name)} does not match its checksum`);
      }
      return { path: pathOf(name), bytes: contents[name] };
    });
  } catch (error) {
    throw damaged(file.path, error);
  }
}
