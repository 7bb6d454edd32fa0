/** Walks the blocks row by row, and makes their sentences. */
import type { Sentence, Split } from '../corpus.ts';
import type { Log } from '../log.ts';
import { holdTo } from '../limits.ts';
import { splitNamed } from '../names.ts';
import { placeOf } from '../table/table.ts';
import { lengthOf, type Block } from './block.ts';
import type { OtherCells } from './other-columns.ts';
import type { Part } from './splits.ts';
import type { Styles } from './styles.ts';

export function makeSentences(
  blocks: readonly Block[],
  styles: Styles,
  isPaired: boolean,
  otherCells: OtherCells | null,
  log: Log,
): { sentences: Sentence[]; parts: Part[] } {
  const sentences: Sentence[] = [];
  const parts = new Map<string, Part>();
  let groupCount = 0;

  for (const { strands, part: partName } of blocks) {
    const { table, roles, split: fileSplit, correction } = strands[0].source;
    const splits = roles.split === null || correction.split ? null : table.columns[roles.split];
    const keys = roles.group === null ? null : table.columns[roles.group];
    const groupsByKey = new Map<string, number>();
    const ownParts = new Map<string, Part>();

    const partAt = (row: number): Part => {
      const cell = splits?.[row] ?? '';
      const known = ownParts.get(cell);
      if (known) return known;
      const split: Split | null = splitNamed(cell) ?? fileSplit;
      if (cell && !splitNamed(cell))
        log.warn(
          `${placeOf(table, row)}: "${cell}" names no split, so such rows are used for ${split ?? 'train'}.`,
        );
      const part = parts.get(`${split} ${partName}`) ?? { split, paths: new Set(), sentences: [] };
      for (const { source } of strands) part.paths.add(source.table.path);
      parts.set(`${split} ${partName}`, part);
      ownParts.set(cell, part);
      return part;
    };
    const groupAt = (row: number, split: Split): number | null => {
      if (!isPaired || correction.unpair) return null;
      if (!keys?.[row]) return strands.length > 1 ? groupCount++ : null;
      const key = `${split} ${keys[row]}`;
      if (!groupsByKey.has(key)) groupsByKey.set(key, groupCount++);
      return groupsByKey.get(key) ?? null;
    };

    const rows = Math.max(...strands.map(({ texts }) => lengthOf(texts)));
    for (let row = 0; row < rows; row++) {
      if (strands.every(({ texts }) => !texts[row])) {
        log.leaveOut('rows without a sentence', placeOf(table, row));
        continue;
      }
      const part = partAt(row);
      const split = part.split ?? 'train';
      const group = groupAt(row, split);
      for (const { source, texts, style: labels, reference } of strands) {
        const text = texts[row];
        const style = text
          ? styles.byLabel.get(typeof labels === 'string' ? labels : (labels[row] ?? ''))
          : 'blanks, each leaving its group one short';
        if (typeof style === 'string')
          log.leaveOut(style, placeOf(row < texts.length ? source.table : table, row));
        if (typeof style !== 'number') continue;

        const sentence: Sentence = { text, style, group, split };
        if (reference && isPaired) sentence.reference = true;
        const columns = otherCells?.(source, row);
        if (columns) sentence.columns = columns;
        part.sentences.push(sentence);
        holdTo('sentences', sentences.push(sentence), table.path);
      }
    }
  }
  return { sentences, parts: [...parts.values()] };
}
