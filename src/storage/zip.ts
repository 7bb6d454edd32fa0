/** Opens a zip that may be cut off, damaged or built to exhaust memory. */
import CRC32 from 'crc-32';
import { unzipSync } from 'fflate';
import { InputError } from '../support/errors.ts';

const END_OF_DIRECTORY = 0x06054b50;
const END_BYTES = 22;
const ENTRY_BYTES = 46;

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 'P'.charCodeAt(0) && bytes[1] === 'K'.charCodeAt(0);
}

/** Null if the zip has no such entry. `file` is what messages call the zip. */
export function readZipEntry(
  zip: Uint8Array,
  file: string,
  entry: string,
  maxBytes: number,
): Uint8Array | null {
  let bytes: Uint8Array | undefined;
  try {
    const checksum = checksumsOf(zip, file).get(entry);
    bytes = unzipSync(zip, {
      filter({ name, originalSize }) {
        if (name === entry && originalSize > maxBytes) {
          throw new InputError(
            `${file} is too large: its ${entry} would take ${megabytes(originalSize)}, and the limit is ${megabytes(maxBytes)}.`,
          );
        }
        return name === entry;
      },
    })[entry];
    if (!bytes) return null;
    if (CRC32.buf(bytes) === checksum) return bytes;
  } catch (error) {
    if (error instanceof InputError) throw error;
  }
  throw new InputError(`${file} is damaged: its ${entry} does not match its checksum.`);
}

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / 2 ** 20).toLocaleString('en')} MB`;
}

/** fflate writes each entry's CRC-32 into the zip's directory, but never checks or reveals it. */
function checksumsOf(zip: Uint8Array, file: string): Map<string, number> {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const earliest = Math.max(0, zip.length - END_BYTES - 0xffff);
  let end = zip.length - END_BYTES;
  while (end >= earliest && view.getUint32(end, true) !== END_OF_DIRECTORY) end--;
  if (end < earliest) throw new InputError(`${file} is cut off: its end is missing.`);

  const checksums = new Map<string, number>();
  let at = view.getUint32(end + 16, true);
  for (let left = view.getUint16(end + 10, true); left > 0; left--) {
    const [name, extra, comment] = [28, 30, 32].map((field) => view.getUint16(at + field, true));
    const nameBytes = zip.subarray(at + ENTRY_BYTES, at + ENTRY_BYTES + name);
    checksums.set(new TextDecoder().decode(nameBytes), view.getInt32(at + 16, true));
    at += ENTRY_BYTES + name + extra + comment;
  }
  return checksums;
}
