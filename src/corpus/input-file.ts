/** A file as it was given, before anything is known about it. */
import { InputError, messageOf } from '../support/errors.ts';

export interface InputFile {
  /** With `/` between folders. */
  path: string;
  bytes: Uint8Array;
}

export function opensWith(bytes: Uint8Array, signature: string, at = 0): boolean {
  return [...signature].every((letter, index) => bytes[at + index] === letter.charCodeAt(0));
}

export function damaged(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const cause = messageOf(error) || 'it does not unpack';
  return new InputError(`${path}: the archive is damaged or cut short (${cause}).`);
}
