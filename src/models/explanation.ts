/** What went on inside one rewrite, as plain data. */
import type { Ids } from '../text/vocabulary.ts';

/** A word, or a piece of one, as a model reads or writes it. */
export interface Unit {
  text: string;
  spaceBefore: boolean;
}

export interface Choice extends Unit {
  id: number;
  /** The model's own, before any reward or charge of the search. */
  probability: number;
}

export interface Moment {
  chosen: Choice;
  /** The likeliest others, the best first. */
  alternatives: Choice[];
  /** A share for each unit that was read. Null for a generator that sees only one vector. */
  attention: number[] | null;
  /** The share of `chosen`'s probability that came from copying. Null if it cannot copy. */
  copied: number | null;
}

export interface Explanation {
  /** The text as it is rewritten: in one part, unless it is long. The rest is about one of them. */
  parts: string[];
  rewrite: string;
  read: Unit[];
  /** One for each unit that was written, and one for the end. */
  moments: Moment[];
}

/** Which part of a text to write, and how it must start, in ids that are a `Choice`'s. */
export interface Start {
  part: number;
  prefix: Ids;
}

/** Writes a part of a text in a style as `decode` would, but from `start`. */
export type Explain = (text: string, style: Float32Array, start: Start) => Promise<Explanation>;

export const ALTERNATIVES = 5;
export const END_UNIT: Unit = { text: '∎', spaceBefore: true };
export const GAP_UNIT: Unit = { text: '▢', spaceBefore: true };

export function choicesAround(
  id: number,
  probabilities: ReadonlyMap<number, number>,
  unitOf: (id: number) => Unit,
): Pick<Moment, 'chosen' | 'alternatives'> {
  const choiceOf = (own: number): Choice => ({
    ...unitOf(own),
    id: own,
    probability: probabilities.get(own) ?? 0,
  });
  const others = [...probabilities].filter(([own]) => own !== id).toSorted((a, b) => b[1] - a[1]);
  return {
    chosen: choiceOf(id),
    alternatives: others.slice(0, ALTERNATIVES).map(([own]) => choiceOf(own)),
  };
}
