/** Reads a file of another system's rewrites. */
import { holdTo } from '../corpus/limits.ts';
import { InputError } from '../support/errors.ts';

/** An empty line is an empty rewrite, and keeps its place. */
export function readOutputs(bytes: Uint8Array, name: string): string[] {
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${name} is not UTF-8 text.`);
  }
  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  lines.forEach((line, i) => holdTo('characters', line.length, `${name}, line ${i + 1}`));
  return lines;
}
