/** Files that stand beside the sentences: labels, whose line n gives the style of line n, and ids. */
import { InputError } from '../../support/errors.ts';
import type { Log } from '../log.ts';
import { baseName, has, keyOf, LABELS, SIDE, STYLE, wordsOf } from '../names.ts';
import { isCategorical, profileOf, spread } from '../table/profile.ts';
import { counted, figure } from '../../support/wording.ts';
import { compareLines, isTaggedCopy } from './alignment.ts';
import { isEquallyLong, lengthOf, textsOf, type Block, type Source } from './block.ts';

const isNamedAsLabels = ({ table }: Source): boolean =>
  [baseName(table.path), ...(table.names ?? [])].some((name) =>
    LABELS.slice(0, 2).some((kind) => has(name, kind)),
  );

const isNamedAsStyle = ({ table }: Source): boolean => has(baseName(table.path), STYLE);

export function holdsLabels(source: Source): boolean {
  const { table, correction } = source;
  if (correction.format || correction.style) return correction.format === 'labels';
  if (table.format === 'prose') return false;
  const profile = profileOf(textsOf(source));
  const isNamedSo = isNamedAsLabels(source);
  const isFamiliar = spread(textsOf(source), 50).every((line) => !line || STYLE.test(keyOf(line)));
  const isOfStyle = !isNamedSo && isNamedAsStyle(source);
  const isShort = profile.words <= 2 && profile.punctuated < 0.5 && !isOfStyle;
  return (
    profile.kind === 'number' || isFamiliar || (isShort && (isNamedSo || isCategorical(profile)))
  );
}

/** Why a list is no style, if it is not: ids, addresses and tagged copies stand beside the sentences. */
function faultOf(source: Source, prose: readonly Source[]): string | undefined {
  const { table, correction, split } = source;
  if (correction.style || correction.format || correction.skip === false) return undefined;
  const texts = textsOf(source);
  const peers = prose.filter((other) => other !== source && other.split === split);
  const beside = peers.filter((other) => isEquallyLong(textsOf(other), texts));
  if (prose.includes(source)) {
    const plain = beside.length > 1 && beside.find((other) => isTaggedCopy(texts, textsOf(other)));
    return plain ? `it is ${plain.table.path} with tags added` : undefined;
  }
  const { kind, distinct, filled, words } = profileOf(texts);
  const areIds = kind === 'code' || (distinct > 12 && texts.every((text) => /^\d*$/.test(text)));
  // Labels are not needed where the other files are styles already.
  const areSettled = (): boolean =>
    peers.length > 1 &&
    (areIds ||
      peers.every(isNamedAsStyle) ||
      (beside.length > 1 &&
        compareLines(textsOf(beside[0]), textsOf(beside[1])).verdict === 'aligned'));
  const isSidecar = holdsLabels(source)
    ? !isNamedAsLabels(source) && ((areIds && distinct === filled) || areSettled())
    : areIds || (words < 1.2 && !isNamedAsStyle(source) && !has(baseName(table.path), SIDE));
  return isSidecar ? 'it holds ids, addresses or tags, not sentences' : undefined;
}

/** Among many files, which are documents, a short one is left alone. */
export function withoutSidecars(lists: readonly Source[], log: Log): Source[] {
  if (lists.length > 50) return [...lists];
  const prose = lists.filter((source) => {
    const { kind, words, punctuated } = profileOf(textsOf(source));
    return kind === 'words' && (words > 2 || punctuated > 0.5);
  });
  return lists.filter((source) => {
    const fault = prose.length > 0 && faultOf(source, prose);
    if (!fault) return true;
    log.report(source.table.path, { skipped: fault });
    log.warn(`${source.table.path} was not read: ${fault}. Give it a style to have it read.`);
    return false;
  });
}

/** Gives each file of labels the file of sentences that it fits best, and takes that out of `lists`. */
export function attachLabels(labelFiles: readonly Source[], lists: Source[], log: Log): Block[] {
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
    log.report(path, { format: 'labels', pairedWith: [source.table.path] });
    return { strands: [{ source, texts, style: labels }], part: source.table.path };
  });
}
