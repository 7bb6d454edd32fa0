/**
 * Reads and writes safetensors: eight bytes that give the length of a JSON header, the header,
 * then every tensor's little-endian values. Nothing in such a file is ever executed.
 */
import { z } from 'zod';
import { range, type NamedArray, type NamedArrays } from './arrays.ts';
import { InputError } from './errors.ts';
import { toJsonBytes, tryJsonBytes } from './json.ts';

const LENGTH_BYTES = 8;
/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000;
const FLOAT_BYTES: Record<string, number | undefined> = { F32: 4, F16: 2, BF16: 2 };

const count = z.number().int().nonnegative();
const entriesSchema = z.record(
  z.string(),
  z.object({ dtype: z.string(), shape: z.array(count), data_offsets: z.tuple([count, count]) }),
);

type Entry = z.infer<typeof entriesSchema>[string];

/** A checked file whose tensors are decoded one at a time, so that unused ones cost nothing. */
export interface Safetensors {
  names: string[];
  shapeOf(name: string): number[];
  /** As float32, in a buffer of its own. */
  read(name: string): NamedArray;
}

/** `file` is what messages call it. */
export function openSafetensors(bytes: Uint8Array, file: string): Safetensors {
  const { entries, body } = readHeader(bytes, file);
  const entryOf = (name: string): Entry => {
    if (!Object.hasOwn(entries, name)) throw new InputError(`${file} has no tensor "${name}".`);
    return entries[name];
  };
  return {
    names: Object.keys(entries),
    shapeOf: (name) => entryOf(name).shape,
    read(name) {
      const { dtype, shape, data_offsets: offsets } = entryOf(name);
      if (!Object.hasOwn(FLOAT_BYTES, dtype)) {
        throw new InputError(`${file} holds "${name}" as ${dtype}, not as F32, F16 or BF16.`);
      }
      // A copy, since a tensor may start at any byte and a typed array may not.
      const { buffer } = new Uint8Array(body.subarray(...offsets));
      return { shape, data: toFloat32(buffer, dtype) };
    },
  };
}

export function readSafetensors(bytes: Uint8Array, file: string): NamedArrays {
  const { names, read } = openSafetensors(bytes, file);
  return Object.fromEntries(names.map((name) => [name, read(name)]));
}

export function writeSafetensors(arrays: NamedArrays): Uint8Array<ArrayBuffer> {
  const entries: Record<string, Entry> = {};
  let end = 0;
  for (const [name, { shape, data }] of Object.entries(arrays)) {
    entries[name] = { dtype: 'F32', shape, data_offsets: [end, (end += data.byteLength)] };
  }
  const json = toJsonBytes(entries);
  const headerLength = Math.ceil(json.length / 8) * 8;
  const start = LENGTH_BYTES + headerLength;

  const bytes = new Uint8Array(start + end);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(headerLength), true);
  bytes.fill(' '.charCodeAt(0), LENGTH_BYTES, start).set(json, LENGTH_BYTES);
  for (const [name, { data }] of Object.entries(arrays)) {
    new Float32Array(bytes.buffer, start + entries[name].data_offsets[0], data.length).set(data);
  }
  return bytes;
}

function readHeader(
  bytes: Uint8Array,
  file: string,
): { entries: Record<string, Entry>; body: Uint8Array } {
  const notSafetensors = new InputError(`${file} is not a safetensors file.`);
  const cutOff = (expected: number): InputError =>
    new InputError(
      `${file} is cut off: it has ${bytes.length} bytes and needs at least ${expected}.`,
    );

  if (bytes.length <= LENGTH_BYTES) throw cutOff(LENGTH_BYTES + '{}'.length);
  const headerLength = Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
  if (headerLength > MAX_HEADER_BYTES || bytes[LENGTH_BYTES] !== '{'.charCodeAt(0)) {
    throw notSafetensors;
  }
  const start = LENGTH_BYTES + headerLength;
  if (start > bytes.length) throw cutOff(start);

  const header = tryJsonBytes(bytes.subarray(LENGTH_BYTES, start)) as
    Record<string, unknown> | undefined;
  delete header?.['__metadata__'];
  const { data: entries } = entriesSchema.safeParse(header);
  if (!entries) throw notSafetensors;
  let last = 0;
  for (const [name, { dtype, shape, data_offsets: offsets }] of Object.entries(entries)) {
    const values = shape.reduce((product, size) => product * size, 1);
    const width = Object.hasOwn(FLOAT_BYTES, dtype) ? FLOAT_BYTES[dtype] : undefined;
    if (width && offsets[1] - offsets[0] !== values * width) {
      throw new InputError(`${file} is damaged: the size of "${name}" does not match its shape.`);
    }
    last = Math.max(last, offsets[1]);
  }
  if (start + last > bytes.length) throw cutOff(start + last);
  return { entries, body: bytes.subarray(start) };
}

let float16Table: Float32Array | undefined;

function toFloat32(buffer: ArrayBuffer, dtype: string): Float32Array {
  if (dtype === 'F32') return new Float32Array(buffer);
  const halves = new Uint16Array(buffer);
  const floats = new Float32Array(halves.length);
  if (dtype === 'F16') {
    const table = (float16Table ??= Float32Array.from(range(2 ** 16), fromFloat16));
    for (let i = 0; i < halves.length; i++) floats[i] = table[halves[i]];
  } else {
    // A bfloat16 is the upper half of a float32.
    const words = new Uint32Array(floats.buffer);
    for (let i = 0; i < halves.length; i++) words[i] = halves[i] << 16;
  }
  return floats;
}

function fromFloat16(bits: number): number {
  const sign = bits >> 15 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = (bits & 0x3ff) / 0x400;
  if (exponent === 0) return sign * fraction * 2 ** -14;
  if (exponent === 0x1f) return fraction ? NaN : sign * Infinity;
  return sign * (1 + fraction) * 2 ** (exponent - 15);
}
