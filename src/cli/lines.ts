/** Standard input as lines, for commands that give one line out for each line in. */
import { holdTo } from '../corpus/limits.ts';
import { chunked } from '../support/arrays.ts';
import { InputError } from '../support/errors.ts';
import { print } from '../support/node/terminal.ts';

const NEWLINE = 0x0a;
const BATCH_LINES = 256;

/** A retrieved sentence may come from a table cell with line breaks in it. */
export function printAsLine(text: string): Promise<void> {
  return print(text.replace(/[\r\n]+/g, ' '));
}

/** Yields lines as they come, so a person or a program can wait for each answer. */
export async function* batchesOfLines(input: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let number = 0;
  const decode = (line: Uint8Array): string => {
    const place = `Standard input, line ${++number}`;
    let text: string;
    try {
      text = decoder.decode(line).replace(/\r$/, '');
    } catch {
      throw new InputError(`${place}: it is not UTF-8 text.`);
    }
    holdTo('characters', text.length, place);
    return text;
  };

  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of input) {
    rest = Buffer.concat([rest, chunk]);
    const lines: string[] = [];
    for (let end = rest.indexOf(NEWLINE); end >= 0; end = rest.indexOf(NEWLINE)) {
      lines.push(decode(rest.subarray(0, end)));
      rest = rest.subarray(end + 1);
    }
    yield* chunked(lines, BATCH_LINES);
    // No character takes more than four bytes, so a line without an end need not be waited for.
    holdTo('characters', rest.length / 4, `Standard input, line ${number + 1}`);
  }
  if (rest.length > 0) yield [decode(rest)];
}
