/** The columns of the user's table, as a choice of colour. */
import type { SampleSentence } from '../../../evaluation/frame.ts';

const PREFIX = 'column ';

export type ColourBy = 'style' | 'length' | 'confidence' | `${typeof PREFIX}${string}`;

export const colourByColumn = (name: string): ColourBy => `${PREFIX}${name}`;

export const columnIn = (colourBy: ColourBy): string | null =>
  colourBy.startsWith(PREFIX) ? colourBy.slice(PREFIX.length) : null;

/** Empty where the sentence has none. A column may be called "constructor". */
export function cellOf({ columns = {} }: SampleSentence, name: string | null): string {
  return name !== null && Object.hasOwn(columns, name) ? columns[name] : '';
}
