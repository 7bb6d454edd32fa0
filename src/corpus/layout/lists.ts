/** Files that are each one list of sentences: their styles, their pairing and their references. */
import { groupBy } from '../../support/arrays.ts';
import type { Pairing } from '../corrections.ts';
import type { Log } from '../log.ts';
import { mostOf } from '../limits.ts';
import { baseName, keyOf, STYLE, withoutExtension } from '../names.ts';
import { compareLines } from './alignment.ts';
import { isEquallyLong, lengthOf, textsOf, type Block, type Source } from './block.ts';
import { styleNamer } from './file-names.ts';
import { areAligned, pathOf, type List } from './pairing.ts';
import { attachReferences } from './references.ts';

export const isReference = ({ name, correction }: Source): boolean =>
  correction.reference ?? name.reference;

function nameLists(sources: readonly Source[], log: Log): { lists: List[]; references: List[] } {
  const hasOthers = sources.some((source) => !isReference(source) || source.roles.text.length > 1);
  const plain = sources.filter((source) => !isReference(source));
  const namer = styleNamer(
    (plain.length > 0 ? plain : sources).map((source) => ({
      name: source.name,
      rows: lengthOf(textsOf(source)),
    })),
  );
  // "35-0.txt" and "36-0.txt" are two books, which says nothing of who wrote them.
  const areNumberedBooks = sources.every(
    ({ table, name }) =>
      table.format === 'prose' &&
      name.folders.length === 0 &&
      /^(pg)?\d{2,}$/.test(name.file.join('')),
  );
  const listOf = (source: Source, texts: string[]): List => {
    const named = { ...namer(source.name), ...(areNumberedBooks && { style: 'text' }) };
    // "train.txt" and "test.txt" are two parts of one style.
    const stem =
      source.name.split === null ? withoutExtension(baseName(source.table.path)) : 'text';
    const fallback = isReference(source) && hasOthers ? '' : stem;
    const heading = source.table.names?.[source.roles.text[0]] ?? '';
    const isHeaded = STYLE.test(keyOf(heading)) && !STYLE.test(keyOf(named.style));
    const style = source.correction.style ?? (isHeaded ? heading : named.style || fallback);
    return { ...named, source, texts, style };
  };
  if (!hasOthers) {
    log.warn(
      'These files are named as references, but the sentences that they rewrite are not among them. Each was read in the style of its name, which may be that of its source.',
    );
    return { lists: sources.map((source) => listOf(source, textsOf(source))), references: [] };
  }
  const lists = plain.map((source) => listOf(source, textsOf(source)));
  const references = sources.filter(isReference).flatMap((source) => {
    const columns = source.roles.text.map((column) => listOf(source, source.table.columns[column]));
    if (columns.length === 1) return columns;
    // Li's Yelp references repeat their sources in the first column.
    const [first, ...rewrites] = columns;
    if (lists.some(({ texts }) => first.texts.every((text, row) => text === (texts[row] ?? '')))) {
      log.leaveOut(
        'sources that a file of references repeats',
        source.table.path,
        first.texts.filter(Boolean).length,
      );
    } else lists.push(first);
    return rewrites;
  });
  return { lists, references };
}

/** Comparing every two of more files than this would take long, and they are seldom versions of one text. */
const MOST_TO_COMPARE = 12;

const repeatsStyle = (bundle: readonly List[]): boolean =>
  new Set(bundle.map(({ style }) => keyOf(style))).size < bundle.length;

/** Files that may be line-aligned: those named alike but for the style, or else all that a split has left. */
function bundlesOf(lists: readonly List[]): List[][] {
  const alike = [...groupBy(lists, ({ source, bundle }) => `${source.split}\n${bundle}`).values()];
  const lone = groupBy(
    alike.filter((bundle) => bundle.length === 1).flat(),
    ({ source }) => source.split,
  );
  return [...alike.filter((bundle) => bundle.length > 1), ...lone.values()].flatMap((bundle) => {
    const most = repeatsStyle(bundle) ? MOST_TO_COMPARE : mostOf('styles');
    return bundle.length <= most ? [bundle] : bundle.map((list) => [list]);
  });
}

/** A file left on its own may be a further version of a team's lines, as "formal.2" is. */
function withStragglers(teams: List[][]): List[][] {
  const isVersionOf = ([first]: List[], [list]: List[]): boolean =>
    first.source.split === list.source.split &&
    list.source.table.format !== 'prose' &&
    !list.source.correction.unpair &&
    isEquallyLong(first.texts, list.texts) &&
    compareLines(first.texts, list.texts).verdict === 'aligned';
  if (teams.length > 4 * MOST_TO_COMPARE) return teams;
  const paired = teams.filter((team) => team.some(({ style }) => style !== team[0].style));
  return teams.filter(
    (team) =>
      paired.includes(team) || !paired.find((other) => isVersionOf(other, team))?.push(...team),
  );
}

export function blocksOfLists(sources: readonly Source[], pairing: Pairing, log: Log): Block[] {
  if (sources.length === 0) return [];
  const { lists, references } = nameLists(sources, log);
  const styleCount = new Set(lists.map(({ style }) => keyOf(style))).size;
  const rewrites = attachReferences(references, lists, pairing !== 'none', log);

  // A folder of one-line files is a folder of documents, and two of them are not a pair by chance.
  const mayPair = (list: List): boolean =>
    !list.source.correction.unpair &&
    (pairing === 'lines' || lists.length <= styleCount || lengthOf(list.texts) > 1);
  const teams = bundlesOf(lists).flatMap((bundle) => {
    const found: List[][] = [];
    for (const list of bundle) {
      const needsProof = (first: List): boolean =>
        repeatsStyle(bundle) || (rewrites.has(first) && rewrites.has(list));
      const fits = ([first]: List[]): boolean =>
        pairing !== 'none' &&
        mayPair(first) &&
        mayPair(list) &&
        areAligned(first, list, pairing, needsProof(first), log);
      const team = found.find(fits);
      if (team) team.push(list);
      else found.push([list]);
    }
    return found;
  });
  return [...withStragglers(teams), ...(rewrites.get(null) ?? []).map((list) => [list])].map(
    (team) => {
      const strands = [
        ...team.map((list, index) => ({
          ...list,
          reference: team.slice(0, index).some(({ style }) => keyOf(style) === keyOf(list.style)),
        })),
        ...team.flatMap((list) => rewrites.get(list) ?? []),
      ];
      for (const strand of strands) {
        const pairedWith =
          pairing === 'none' ? [] : strands.map(pathOf).filter((path) => path !== pathOf(strand));
        log.report(pathOf(strand), {
          style: strand.style,
          reference: strand.reference ?? false,
          pairedWith,
        });
      }
      return { strands, part: team[0].part };
    },
  );
}
