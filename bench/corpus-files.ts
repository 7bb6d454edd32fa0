/** A parallel corpus of any size, in the formats that large ones come in. */
import { parquetWriteBuffer } from 'hyparquet-writer';
import Papa from 'papaparse';
import { loadBuiltInCorpus } from '../src/corpus/built-in.ts';
import { chunked, range } from '../src/support/arrays.ts';

type Pairs = string[][];
type Files = Record<string, string | Uint8Array>;

const STYLES = ['early', 'modern'];

/** Each is two of the built-in corpus's pairs joined, so that no two are alike: about 20 tokens a side. */
export async function pairsOf(count: number): Promise<Pairs> {
  const clauses = chunked((await loadBuiltInCorpus()).sentences, 2);
  return range(count).map((row) => {
    const lap = Math.floor(row / clauses.length);
    const [first, second] = [row, 7 * row + 1 + 101 * lap].map(
      (at) => clauses[at % clauses.length],
    );
    return STYLES.map((_, style) => `${first[style].text.slice(0, -1)}, ${second[style].text}`);
  });
}

const sideOf = (pairs: Pairs, style: number): string[] => pairs.map((pair) => pair[style]);

const lines = (pairs: Pairs): Record<string, string> =>
  Object.fromEntries(STYLES.map((name, style) => [`${name}.txt`, sideOf(pairs, style).join('\n')]));

export const WRITERS: Record<string, (pairs: Pairs) => Files> = {
  lines,
  csv: (pairs) => ({ 'pairs.csv': Papa.unparse([STYLES, ...pairs]) }),
  jsonl: (pairs) => ({
    'pairs.jsonl': pairs.map(([early, modern]) => JSON.stringify({ early, modern })).join('\n'),
  }),
  parquet(pairs) {
    const columnData = STYLES.map((name, style) => ({ name, data: sideOf(pairs, style) }));
    return { 'pairs.parquet': new Uint8Array(parquetWriteBuffer({ columnData })) };
  },
};
