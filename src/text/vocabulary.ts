/** Numbers for words. The special ids have no spelling, so no word can be mistaken for one. */
import { normalise, surfaces } from './tokenise.ts';

export const UNKNOWN = 0;
export const START = 1;
export const END = 2;
/** Stands where words were taken out. */
export const GAP = 3;
export const FIRST_WORD = 4;
/** The ids below this are the commonest words, where most of a style lives. */
export const COMMON_IDS = 100;

/** A sentence as ids, without START or END. Ids from the vocabulary's size up are rare words. */
export type Ids = readonly number[];

export class Vocabulary {
  /** Each word as the corpus usually writes it ("I", "Rome"), commonest first. */
  readonly spellings: string[];
  readonly #ids: Map<string, number>;

  constructor(spellings: string[]) {
    this.spellings = spellings;
    this.#ids = new Map(spellings.map((word, index) => [normalise(word), FIRST_WORD + index]));
  }

  /** Words seen once are left out if others remain, so that a model learns to meet unknown ones. */
  static fromTexts(texts: Iterable<string>, size: number, cut = surfaces): Vocabulary {
    const words = [...countWords(texts, cut).values()].toSorted((a, b) => b.count - a.count);
    const repeated = words.filter(({ count }) => count > 1);
    const kept = (repeated.length > 0 ? repeated : words).slice(0, size - FIRST_WORD);
    return new Vocabulary(kept.map(({ spelling }) => spelling));
  }

  get size(): number {
    return FIRST_WORD + this.spellings.length;
  }

  has(word: string): boolean {
    return this.#ids.has(word);
  }

  spell(id: number): string | undefined {
    return this.spellings[id - FIRST_WORD];
  }

  /** What an embedding table is asked for: every rare word is UNKNOWN. */
  known(id: number): number {
    return id < this.size ? id : UNKNOWN;
  }

  /** A numbering in which each rare word gets an id of its own, by which it can be copied. */
  numbering(): (word: string) => number {
    const rare = new Map<string, number>();
    return (word) => {
      const id = this.#ids.get(word) ?? rare.get(word);
      if (id !== undefined) return id;
      rare.set(word, this.size + rare.size);
      return this.size + rare.size - 1;
    };
  }
}

interface WordCount {
  count: number;
  spelling: string;
  /** The lead of `spelling` over all others, as in Boyer and Moore's majority vote. */
  lead: number;
}

function countWords(texts: Iterable<string>, cut: typeof surfaces): Map<string, WordCount> {
  const counts = new Map<string, WordCount>();
  for (const text of texts) {
    cut(text).forEach((surface, position) => {
      const word = normalise(surface);
      let entry = counts.get(word);
      if (!entry) counts.set(word, (entry = { count: 0, spelling: word, lead: 0 }));
      entry.count++;
      // A capital at the start of a sentence says nothing about the word.
      if (position === 0) return;
      if (entry.lead === 0) entry.spelling = surface;
      entry.lead += surface === entry.spelling ? 1 : -1;
    });
  }
  return counts;
}
