/** Reads styles and splits from the names of files and folders. */
import { groupBy, range, tally } from '../../support/arrays.ts';
import type { Split } from '../corpus.ts';
import { keyOf, SIDE, splitNamed, STYLE, STYLE_MODIFIER, withoutExtension } from '../names.ts';
import { shareOf } from '../table/profile.ts';

/** A path as words, without its extension and the words that name a split or a reference. */
export interface PathName {
  folders: string[][];
  file: string[];
  split: Split | null;
  reference: boolean;
  /** The mark between the words, to spell a style as it was written. */
  joiner: string;
}

export interface StyleName {
  style: string;
  /** What is left of the folders' names. Files of one split that share it form a part. */
  part: string;
  /** What is left of the whole path. Files of one split that share it may be line-aligned. */
  bundle: string;
}

const CONTAINER = /\.(jsonl?|xlsx)$/i;

/** The folders that all paths share, which say nothing about any one of them. */
export function commonFolders(paths: readonly string[]): string[] {
  const folders = paths.map((path) => path.split('/').slice(0, -1));
  const differs = folders[0].findIndex((name, depth) => folders.some((f) => f[depth] !== name));
  return differs < 0 ? folders[0] : folders[0].slice(0, differs);
}

/** "trainA", "formalTest" and "formal2" are two words each, but "McCarthy" and "B2" are one. */
function partsOf(word: string): string[] {
  const parts = word.split(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d+$)/u).filter(Boolean);
  const isNumbered = parts.length === 2 && /^\d/.test(parts[1]);
  const isKnown = (part: string): boolean =>
    isNumbered ? STYLE.test(keyOf(part)) || SIDE.test(keyOf(part)) : splitNamed(part) !== null;
  return parts.length < 2 || parts.some(isKnown) ? parts : [word];
}

export function parsePath(path: string, sharedDepth: number): PathName {
  const segments = path.split('/').slice(sharedDepth);
  const name = { split: null as Split | null, reference: false };
  const words = segments.map((segment, depth) => {
    const all = withoutExtension(segment)
      // References are lettered as well as numbered: "ref_a", "refB".
      .replace(/(?<=(?:^|[._ -])ref(?:erence)?)(?:[._-][a-dA-D]|[A-D])(?=$|[._ -])/, '')
      .split(/[.\s-]+/)
      .flatMap((piece) => (/^__\w+__$/.test(piece) ? piece : piece.split('_')))
      .flatMap(partsOf);
    // In ASSET, "test.simp.3" is the fourth reference.
    const isNumbered = /\.\d+$/.test(segment) && /^(simp|turk)$/.test(all.at(-2) ?? '');
    if (isNumbered) all.splice(-1, 1, 'ref');
    return all.filter((word) => {
      const isReference =
        /^(refs?|references?)\d*$/i.test(word) && !CONTAINER.test(segments[depth]);
      name.reference ||= isReference;
      name.split = splitNamed(word) ?? name.split;
      return !isReference && splitNamed(word) === null;
    });
  });
  const joiner = /[_ -]/.exec(path.split('/').slice(sharedDepth).join(''))?.[0] ?? '.';
  return {
    ...name,
    folders: words.slice(0, -1).filter((f) => f.length > 0),
    file: words.at(-1) ?? [],
    joiner,
  };
}

/** A guess at where the style stands: words `from` up to `to` of one folder, or of the file (-1). */
type Spot = { folder: number; from: number; to: number } | null;

const wordsAt = (name: PathName, folder: number): string[] =>
  folder < 0 ? name.file : (name.folders[folder] ?? []);

function knownStyle(name: PathName): Spot {
  for (const kind of [STYLE, SIDE]) {
    for (const folder of [-1, ...range(name.folders.length).toReversed()]) {
      const words = wordsAt(name, folder).map(keyOf);
      const at = words.findLastIndex((word) => kind.test(word));
      if (at >= 0)
        return { folder, from: STYLE_MODIFIER.test(words[at - 1] ?? '') ? at - 1 : at, to: at + 1 };
    }
  }
  const last = name.file.length - 1;
  return last >= 0 && /^[01]$/.test(name.file[last])
    ? { folder: -1, from: last, to: last + 1 }
    : null;
}

/** A whole file or folder name, less the words that all of them begin or end with. */
function wholeName(names: readonly PathName[], folder: number): (name: PathName) => Spot {
  const lists = names.map((name) => wordsAt(name, folder).map(keyOf));
  const shortest = lists.reduce((least, list) => Math.min(least, list.length), Infinity);
  const agree = (index: number): boolean =>
    lists.every((list) => list.at(index) === lists[0].at(index));
  let [head, tail] = [0, 0];
  while (head < shortest - 1 && agree(head)) head++;
  while (head + tail < shortest - 1 && agree(-1 - tail)) tail++;
  return (name) =>
    shortest === 0 ? null : { folder, from: head, to: wordsAt(name, folder).length - tail };
}

function nameAt(name: PathName, spot: Spot, dropKnown: boolean): StyleName {
  const rest = (folder: number): string =>
    wordsAt(name, folder)
      .map(keyOf)
      .filter(
        (word, at) =>
          !(spot?.folder === folder && at >= spot.from && at < spot.to) &&
          !(dropKnown && (STYLE.test(word) || SIDE.test(word))),
      )
      .join(' ');
  const part = range(name.folders.length).map(rest).filter(Boolean).join('/');
  const style = spot ? wordsAt(name, spot.folder).slice(spot.from, spot.to).join(name.joiner) : '';
  return { style, part, bundle: `${part}/${rest(-1)}` };
}

/**
 * Tries each place where a style could stand, and keeps the one that explains the files best: it
 * lines up files of equal length, gives familiar names, and is not just a numbering.
 */
export function styleNamer(
  files: readonly { name: PathName; rows: number }[],
): (name: PathName) => StyleName {
  const names = files.map(({ name }) => name);
  const depth = names.reduce((most, { folders }) => Math.max(most, folders.length), 0);
  const word =
    (index: number) =>
    (name: PathName): Spot => {
      const from = index < 0 ? name.file.length + index : index;
      return name.file.length > 1 ? { folder: -1, from, to: from + 1 } : null;
    };
  const guesses = [
    { find: knownStyle, merit: 3, mustRecur: false },
    ...range(depth).map((folder) => ({
      find: wholeName(names, folder),
      merit: 1 + folder / 100,
      mustRecur: false,
    })),
    { find: word(-1), merit: 0.8, mustRecur: true },
    { find: word(0), merit: 0.7, mustRecur: true },
    { find: wholeName(names, -1), merit: 0.5, mustRecur: false },
  ];
  const scored = guesses.flatMap(({ find, merit, mustRecur }) => {
    const namer = (name: PathName): StyleName => nameAt(name, find(name), find === knownStyle);
    const named = files.map(({ name, rows }) => ({ ...namer(name), split: name.split, rows }));
    const uses = tally(named.map(({ style }) => keyOf(style)));
    if (uses.size < 2 || uses.has('') || (mustRecur && [...uses.values()].includes(1))) return [];
    const alike = groupBy(named, ({ bundle, split, rows }) => `${bundle}\n${split}\n${rows}`);
    const linedUp = [...alike.values()].filter(
      (all) => all[0].rows > 1 && all.some((f) => f.style !== all[0].style),
    );
    const stems = new Set([...uses.keys()].map((style) => style.replace(/\d+/g, '')));
    const isNumbering =
      find !== knownStyle &&
      (stems.size === 1 || [...uses.keys()].every((style) => /^\d/.test(style)));
    const fit = (2 * linedUp.flat().length) / files.length;
    const familiar = shareOf([...uses.keys()], (style) => STYLE.test(style));
    return { namer, merit: merit + fit + familiar - (isNumbering ? 2.5 : 0) };
  });
  const best = scored.toSorted((a, b) => b.merit - a.merit)[0];
  if (best) return best.namer;
  // One style at most: take the name as it is.
  return (name) => {
    const folder = name.file.length > 0 ? -1 : name.folders.length - 1;
    return nameAt(name, knownStyle(name) ?? { folder, from: 0, to: Infinity }, false);
  };
}
