/** A file as it was given, before anything is known about it. */

export interface InputFile {
  /** With `/` between folders. */
  path: string;
  bytes: Uint8Array;
}

export function opensWith(bytes: Uint8Array, signature: string, at = 0): boolean {
  return [...signature].every((letter, index) => bytes[at + index] === letter.charCodeAt(0));
}
