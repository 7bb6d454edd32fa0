/** Picks the sentences whose rewrites every frame shows: by the corpus, never by what a model writes. */
import type { SampleSentence } from './frame.ts';
import { wordsOf } from '../text/scoring-tokens.ts';
import { groupBy, range } from '../support/arrays.ts';

const SHOWN = 8;
/** Long enough to show a style, short enough to read from the back of a room. */
const READABLE_WORDS = 8;
/** A partner that changes about this many common words makes both styles plain to see. */
const TELLING_WORDS = 6;
const COMMON_SHARE = 0.01;

/** Indices into the sample, best first, and no two of them partners. */
export function chooseShowcase(sample: readonly SampleSentence[]): number[] {
  const words = sample.map(({ text }) => wordsOf(text));
  const uses = groupBy(words.flat(), (word) => word);
  const isCommon = (word: string): boolean => uses.get(word)!.length > COMMON_SHARE * sample.length;

  const misfits = sample.map(({ partner }, row) => {
    const own = words[row];
    const wrongLength = Math.abs(own.length - READABLE_WORDS);
    if (partner === null) return wrongLength;
    const other = words[partner];
    const changed = [...own, ...other].filter(
      (word) => own.includes(word) !== other.includes(word),
    );
    const telling = changed.filter(isCommon).length;
    return wrongLength + Math.abs(telling - TELLING_WORDS) + 2 * (changed.length - telling);
  });

  const chosen: number[] = [];
  for (const row of range(sample.length).sort((a, b) => misfits[a] - misfits[b])) {
    if (chosen.length === SHOWN) break;
    if (chosen.every((other) => other !== sample[row].partner)) chosen.push(row);
  }
  return chosen;
}
