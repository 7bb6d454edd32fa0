/** Picks out the columns that hold sentences, by name and by content. */
import { compareLines, isTaggedCopy } from '../layout/alignment.ts';
import * as names from '../names.ts';
import { isCategorical, spread, wordCount, type Profile } from './profile.ts';

export interface Column extends Profile {
  index: number;
  /** Empty without a header. */
  name: string;
  cells: string[];
}

const { ABOUT, ASIDE, LABELS, REFERENCE, REWRITE, SIDE, STYLE, TEXT, VOICE, endsIn, has, keyOf } =
  names;

/** How many other columns one is compared with. */
const MOST_TO_COMPARE = 4;

/** -1 for a name that is no label's; otherwise the lower, the surer. */
export const labelRank = ({ name }: { name: string }): number =>
  LABELS.findIndex(
    (kind) =>
      endsIn(name, kind) ||
      (kind.test(names.wordsOf(name)[0] ?? '') && endsIn(name, /^(name|text|id|index)$/)),
  );

const allAre = ({ cells }: Column, kind: RegExp): boolean =>
  spread(cells, 50).every((cell) => !cell || kind.test(keyOf(cell)));

/** Named as one version among others of the same sentences. */
const isVersion = ({ name }: Column): boolean =>
  [STYLE, SIDE, REWRITE, REFERENCE].some((kind) => has(name, kind));

function holdsSentences(column: Column): boolean {
  const { kind, name, words, punctuated, distinct, filled } = column;
  const isAbout =
    endsIn(name, ABOUT) && !(words > 3 && (endsIn(name, VOICE) || wordCount(name) > 4));
  if (kind !== 'words' || isAbout || /^meta/i.test(name) || allAre(column, /^(true|false|yes|no)$/))
    return false;
  const isStyle = endsIn(name, STYLE) || endsIn(name, TEXT);
  if (isCategorical(column)) return isStyle && labelRank(column) < 0;
  const isLabelLike = (words <= 3 && punctuated < 0.5) || distinct <= filled / 2;
  if (labelRank(column) >= 0 && isLabelLike && !endsIn(name, SIDE)) return false;
  return words >= 2 || punctuated > 0.5 || isStyle || (isVersion(column) && distinct > 20);
}

/** Lists of single words or codes, or sentences under a name that usually means something else. */
function lastResort(columns: Column[]): Column[] {
  const wordy = columns.filter((column) => column.kind === 'words' && labelRank(column) < 0);
  const varied = wordy.filter((column) => !isCategorical(column));
  const named = columns.filter((c) => c.kind === 'code' && (isVersion(c) || endsIn(c.name, TEXT)));
  return [varied, named].find((found) => found.length > 0) ?? wordy.slice(0, 1);
}

/** In a table of two, a column of short cells that hardly repeat is the terse side of a pair. */
function withTersePartner(text: Column, columns: Column[]): Column[] {
  const both = columns.filter(({ kind }) => kind !== 'empty');
  const isPartner = (column: Column): boolean =>
    column.kind === 'words' &&
    column.distinct > 0.8 * column.filled &&
    (column.name === '' || isVersion(column)) &&
    !TEXT.test(keyOf(text.name)) &&
    !allAre(column, STYLE) &&
    !allAre(column, /^\S+[-_/]\S+$/);
  return both.length === 2 && both.every((c) => c === text || isPartner(c)) ? both : [text];
}

/** "topic: food", "(NN food)" and "**food**" are tagged too, unless the column is named as a version. */
function isCopy(column: Column, texts: Column[]): boolean {
  const isNamed = [STYLE, SIDE, REWRITE, REFERENCE].some((kind) => endsIn(column.name, kind));
  if (texts.length === 2 && (isNamed || !column.name)) return false;
  return texts
    .slice(0, 20)
    .some(({ cells }) => isTaggedCopy(column.cells, cells, isNamed ? '' : ':(*'));
}

export function findText(columns: Column[]): Column[] {
  let texts = columns.filter(holdsSentences).filter((column, _, all) => !isCopy(column, all));
  if (texts.length === 0) return lastResort(columns);
  if (texts.length === 1) return withTersePartner(texts[0], columns);

  const others = columns.filter((column) => !texts.includes(column) && column.kind !== 'empty');
  const isLabelled = others.some((column) => labelRank(column) >= 0);
  const narrow = (keep: (column: Column) => boolean): void => {
    const kept = texts.filter(keep);
    if (kept.length >= (isLabelled ? 1 : 2)) texts = kept;
  };
  const isPlain = ({ name }: Column): boolean => TEXT.test(keyOf(name));
  const comparisons = (column: Column): ReturnType<typeof compareLines>[] =>
    texts
      .filter((other) => other !== column)
      .slice(0, MOST_TO_COMPARE)
      .map((other) => compareLines(column.cells, other.cells));
  const standsAlone = (column: Column): boolean =>
    comparisons(column).every(({ verdict }) => verdict === 'unrelated');

  narrow(({ distinct, filled }) => distinct > 1 || filled < 3);
  narrow(({ name }) => !endsIn(name, ASIDE) && !/token|piece|lemma/i.test(name));
  // With a label and a column called just "text", any other text is most likely made from that.
  const isRival = (column: Column): boolean => isVersion(column) && !has(column.name, /^orig/);
  if (isLabelled && texts.filter(isPlain).length === 1 && !texts.some(isRival)) narrow(isPlain);
  // Beside sentences, a column of a word or two is more likely a name or a topic.
  const longest = Math.max(...texts.map(({ words }) => words));
  narrow((c) => c.words > 3 || c.words > longest / 3 || c.punctuated > 0.5 || has(c.name, STYLE));
  // "source" is a side only where there is a target too; otherwise it says where the text is from.
  const sides = texts.filter(({ name }) => has(name, SIDE) || has(name, REFERENCE));
  if (sides.length === 1 && (texts.length > 2 || texts.some(isPlain))) {
    narrow(({ name }) => !/^(source|reference)$/.test(keyOf(name)));
  }
  // Texts that have nothing to do with each other, such as a title and a review, beside their label.
  const mayBeLabelled = isLabelled || others.some((c) => isCategorical(c) && c.distinct > 1);
  if (texts.length > 1 && mayBeLabelled && !texts.some(isVersion) && texts.every(standsAlone)) {
    return texts
      .toSorted((a, b) => Number(isPlain(b)) - Number(isPlain(a)) || b.words - a.words)
      .slice(0, 1);
  }
  if (texts.length > 2) {
    // Beside two columns that are named as styles, a third has to show that it says the same.
    const needsHint = texts.filter(isVersion).length > 1;
    const fits = (column: Column): boolean =>
      needsHint ? comparisons(column).some(({ strength }) => strength > 2) : !standsAlone(column);
    narrow((column) => has(column.name, STYLE) || (needsHint && isVersion(column)) || fits(column));
  }
  return texts;
}
