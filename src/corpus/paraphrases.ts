/** Sentence pairs labelled as paraphrases or not, as in MRPC and Quora's question pairs. */
import { InputError } from '../support/errors.ts';
import { Log } from './log.ts';
import { readSources } from './sources.ts';
import { placeOf } from './table/table.ts';
import { unpack } from './unpack.ts';

export interface ParaphrasePair {
  first: string;
  second: string;
  paraphrase: boolean;
}

const VERDICT = /^(0|1|true|false|yes|no)$/i;

export async function readParaphrasePairs(
  path: string,
  bytes: Uint8Array,
): Promise<ParaphrasePair[]> {
  const log = new Log();
  const [source] = await readSources(await unpack([{ path, bytes }]), {}, log);
  const verdicts = source?.table.columns.find(
    (cells) => cells.some(Boolean) && cells.every((cell) => !cell || VERDICT.test(cell)),
  );
  if (source?.roles.text.length !== 2 || !verdicts) {
    throw new InputError(
      `${path}: paraphrase pairs need two columns of sentences and one of 0 or 1.`,
    );
  }
  // A score on fewer rows than the file has could not be compared with anyone's.
  const lost = log.leftOut.get('rows with too many cells');
  if (lost) throw new InputError(`${lost.places[0]}: the row has too many cells.`);

  const [firsts, seconds] = source.roles.text.map((column) => source.table.columns[column]);
  return verdicts.flatMap((verdict, row) => {
    const cells = [verdict, firsts[row], seconds[row]];
    if (!cells.some(Boolean)) return [];
    if (!cells.every(Boolean))
      throw new InputError(`${placeOf(source.table, row)}: a sentence or the label is missing.`);
    return { first: firsts[row], second: seconds[row], paraphrase: /^[1ty]/i.test(verdict) };
  });
}
