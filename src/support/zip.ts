/** Reads a zip that may be cut off, damaged or built to exhaust memory. */
import CRC32 from 'crc-32';
import { unzipSync } from 'fflate';
import { InputError, messageOf } from './errors.ts';

const DIRECTORY_END = 0x06054b50;
const DIRECTORY_ENTRY = 0x02014b50;
const END_BYTES = 22;
const ENTRY_BYTES = 46;

export const isZip = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b;

/**
 * The entries that `isWanted` picks, by name. It hears each one's size before that is unpacked,
 * and may throw to refuse it. `file` is what messages call the zip.
 */
export function unzip(
  zip: Uint8Array,
  file: string,
  isWanted: (name: string, size: number) => boolean,
): Map<string, Uint8Array> {
  try {
    const checksums = checksumsOf(zip, file);
    const wanted = new Map<string, number | undefined>();
    let index = 0;
    const contents = unzipSync(zip, {
      filter({ name, originalSize }) {
        const checksum = checksums[index++];
        if (isWanted(name, originalSize)) wanted.set(name, checksum);
        return wanted.has(name);
      },
    });
    for (const [name, checksum] of wanted) {
      if (CRC32.buf(contents[name]) !== checksum)
        throw new Error(`its ${name} does not match its checksum`);
    }
    return new Map(Object.entries(contents));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${file} is damaged: ${messageOf(error)}.`);
  }
}

/** In the order of the entries. fflate neither checks these nor notices a password. */
function checksumsOf(zip: Uint8Array, file: string): number[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const earliest = Math.max(0, zip.length - END_BYTES - 0xffff);
  let end = zip.length - END_BYTES;
  while (end >= earliest && view.getUint32(end, true) !== DIRECTORY_END) end--;
  if (end < earliest) throw new InputError(`${file} is cut off: its end is missing.`);

  let at = view.getUint32(end + 16, true);
  // A Zip64 archive gives the place in a record of its own, to which the 20 bytes before this point.
  if (at === 0xffffffff) at = view.getUint32(view.getUint32(end - 12, true) + 48, true);
  const checksums: number[] = [];
  while (at < end && view.getUint32(at, true) === DIRECTORY_ENTRY) {
    if (zip[at + 8] & 1) throw new InputError(`${file} needs a password. Unpack it first.`);
    checksums.push(view.getInt32(at + 16, true));
    at += [28, 30, 32].reduce((sum, field) => sum + view.getUint16(at + field, true), ENTRY_BYTES);
  }
  return checksums;
}
