/** What a rewrite added and dropped: the words outside its longest common subsequence with the source. */
import { isMark, scan, type Token } from '../../../text/tokenise.ts';

export type Change = 'kept' | 'new' | 'dropped';
type Marked = Token & { change: Change };

/** It takes two words to write one out. */
const CONTRACTION = /(?:n't|'(?:m|re|ve|ll|d))$/;

const isWord = ({ word }: Token): boolean => !isMark(word);
const marked = (tokens: Token[], change: Change): Marked[] =>
  tokens.map((token) => ({ ...token, change }));

/** The rewrite's words, and among them those of the source that nothing took the place of. */
export function markChanges(source: string, rewrite: string): Marked[] {
  const [before, after] = [scan(source), scan(rewrite)];
  const written = new Set(after.flatMap(({ word }) => [word, ...word.split("'")]));
  const all: Marked[] = [];
  let [from, to] = [0, 0];
  for (const [i, j] of [...keptPlaces(before, after), [before.length, after.length]]) {
    const gone = before.slice(from, i).filter((token) => isWord(token) && !written.has(token.word));
    all.push(...markGap(gone, after.slice(to, j)), ...marked(after.slice(j, j + 1), 'kept'));
    [from, to] = [i + 1, j + 1];
  }
  return all;
}

/** Each new word stands for one that is gone, those most like them first. The rest were dropped. */
function markGap(gone: Token[], added: Token[]): Marked[] {
  const likeness = ({ word }: Token): number =>
    Math.max(0, ...added.map((other) => sharedLetters(word, other.word)));
  let spare = added.filter(isWord).length;
  const replaced: Token[] = [];
  for (const token of gone.toSorted((a, b) => likeness(b) - likeness(a))) {
    if (spare <= 0) break;
    replaced.push(token);
    spare -= CONTRACTION.test(token.word) ? 2 : 1;
  }
  const firstReplaced = gone.findIndex((token) => replaced.includes(token));
  const dropped = gone.filter((token) => !replaced.includes(token));
  const leading = dropped.splice(0, Math.max(0, firstReplaced));
  // Dropped words go before a new full stop, not after it.
  const wordsEnd = added.findLastIndex(isWord) + 1;
  return [
    ...marked(leading, 'dropped'),
    ...marked(added, 'new').toSpliced(wordsEnd, 0, ...marked(dropped, 'dropped')),
  ];
}

function sharedLetters(a: string, b: string): number {
  return Array.from(a).filter((letter) => b.includes(letter)).length / (a.length + b.length);
}

/** The place in each of the words that they have in common, in order. */
function keptPlaces(before: Token[], after: Token[]): [number, number][] {
  // shared[i][j]: the most words that before[i..] and after[j..] have in common, in order.
  const shared = Array.from({ length: before.length + 1 }, () => new Uint16Array(after.length + 1));
  for (let i = before.length - 1; i >= 0; i--) {
    for (let j = after.length - 1; j >= 0; j--) {
      shared[i][j] =
        before[i].word === after[j].word
          ? shared[i + 1][j + 1] + 1
          : Math.max(shared[i + 1][j], shared[i][j + 1]);
    }
  }

  const places: [number, number][] = [];
  for (let i = 0, j = 0; i < before.length && j < after.length;) {
    if (before[i].word === after[j].word) places.push([i++, j++]);
    else if (shared[i + 1][j] > shared[i][j + 1]) i++;
    else j++;
  }
  return places;
}

interface Passage {
  surface: string;
  spaceBefore: boolean;
  change: Change;
}

/** The rewrite in stretches of one kind, so that "Thou shalt" is one mark. */
export function passagesOf(source: string, rewrite: string): Passage[] {
  const passages: Passage[] = [];
  for (const { surface, spaceBefore, change } of markChanges(source, rewrite)) {
    const last = passages.at(-1);
    if (last?.change === change) last.surface += spaceBefore ? ` ${surface}` : surface;
    else passages.push({ surface, spaceBefore, change });
  }
  return passages;
}
