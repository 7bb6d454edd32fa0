/** A file of labels, whose line n gives the style of line n of a file of sentences. */
import { InputError } from '../../support/errors.ts';
import type { Journal } from '../journal.ts';
import { baseName, has, keyOf, LABELS, STYLE, wordsOf } from '../names.ts';
import { isCategorical, profileOf, spread } from '../table/profile.ts';
import { counted, figure } from '../wording.ts';
import { isEquallyLong, lengthOf, textsOf, type Block, type Source } from './block.ts';

export function holdsLabels(source: Source): boolean {
  const { table, correction } = source;
  if (correction.format || correction.style) return correction.format === 'labels';
  if (table.format === 'prose') return false;
  const profile = profileOf(textsOf(source));
  const isNamedSo = [baseName(table.path), ...(table.names ?? [])].some((name) =>
    LABELS.slice(0, 2).some((kind) => has(name, kind)),
  );
  const isFamiliar = spread(textsOf(source), 50).every((line) => !line || STYLE.test(keyOf(line)));
  const isOfStyle = !isNamedSo && has(baseName(table.path), STYLE);
  const isShort = profile.words <= 2 && profile.punctuated < 0.5 && !isOfStyle;
  return (
    profile.kind === 'number' || isFamiliar || (isShort && (isNamedSo || isCategorical(profile)))
  );
}

/** Gives each file of labels the file of sentences that it fits best, and takes that out of `lists`. */
export function attachLabels(
  labelFiles: readonly Source[],
  lists: Source[],
  journal: Journal,
): Block[] {
  return labelFiles.map((labelFile) => {
    const { path } = labelFile.table;
    const labels = textsOf(labelFile);
    const words = new Set(wordsOf(path));
    const merit = (list: Source): number =>
      100 * Number(list.split === labelFile.split) +
      10 * Number(isEquallyLong(textsOf(list), labels)) +
      wordsOf(list.table.path).filter((word) => words.has(word)).length;
    const source = lists.toSorted((a, b) => merit(b) - merit(a))[0];
    if (!source)
      throw new InputError(`${path} holds labels or numbers, and no file holds their sentences.`);
    const texts = textsOf(source);
    if (!isEquallyLong(texts, labels)) {
      throw new InputError(
        `${path} has ${counted(lengthOf(labels), 'label')}, but ${source.table.path} has ` +
          `${figure(lengthOf(texts))} lines. Each line needs its label; if these are no labels, skip the file.`,
      );
    }
    lists.splice(lists.indexOf(source), 1);
    journal.report(path, { format: 'labels', pairedWith: [source.table.path] });
    return { strands: [{ source, texts, style: labels }], part: source.table.path };
  });
}
