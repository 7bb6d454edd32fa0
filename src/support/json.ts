/** JSON as UTF-8 bytes, which workers can hand to each other without a copy. */

export function toJsonBytes(value: unknown, indent?: number): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(JSON.stringify(value, null, indent));
}

export function fromJsonBytes<T = unknown>(bytes: Uint8Array): T {
  return JSON.parse(new TextDecoder().decode(bytes));
}

/** Undefined if the bytes are not JSON. */
export function tryJsonBytes(bytes: Uint8Array): unknown {
  try {
    return fromJsonBytes(bytes);
  } catch {
    return undefined;
  }
}
