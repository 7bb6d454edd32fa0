/** TMX translation memories: a row a unit, a column a language. */
import { SaxesParser } from 'saxes';
import { InputError } from '../../support/errors.ts';
import { holdTo } from '../limits.ts';
import { keyOf } from '../names.ts';
import type { Sheet } from './sheet.ts';

/** Inline elements that hold the original document's markup, not its words. */
const MARKUP = new Set(['bpt', 'ept', 'it', 'ph', 'ut']);

export function parseTmx(path: string, xml: string): Sheet {
  const [names, rows, lines]: [string[], string[][], number[]] = [[], [], []];
  const parser = new SaxesParser();
  const open: string[] = [];
  let [row, column]: [string[], number] = [[], 0];

  parser.on('opentag', ({ name, attributes }) => {
    holdTo('nesting', open.push(name), path);
    if (name === 'tu') {
      rows.push((row = []));
      lines.push(parser.line);
    } else if (name === 'tuv') {
      const language = attributes['xml:lang'] ?? attributes.lang ?? '';
      column = names.findIndex((each, i) => keyOf(each) === keyOf(language) && !(i in row));
      if (column < 0) column = names.push(language) - 1;
      holdTo('columns', names.length, path);
      row[column] = '';
    }
  });
  parser.on('closetag', () => open.pop());
  const addText = (text: string): void => {
    const isWords =
      open.includes('tuv') && open.includes('seg') && !open.some((t) => MARKUP.has(t));
    if (isWords) row[column] += text;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('error', ({ message }) => {
    const cause = message.replace(/^\d+:\d+: |\.$/g, '');
    throw new InputError(`${path}, line ${parser.line}: this is not valid TMX (${cause}).`);
  });
  parser.write(xml.replace(/^\s+(?=<\?xml)/, '')).close();

  const filled = rows.map((cells) => Array.from(cells, (cell) => cell ?? ''));
  return { path, format: 'tmx', rows: filled, lines, names };
}
