/** T5 copies a name that it can read far more surely than a placeholder, so it reads one without its accents. */
import { normalise, type Token } from '../../text/tokenise.ts';
import type { Speller } from './spelling.ts';

/** Letters that Unicode does not take apart. */
const STROKED = new Map([...'łŁøØđĐı'].map((letter, i) => [letter, 'lLoOdDi'[i]]));
const WORD = /[\p{L}\p{M}]+/gu;

const bare = (text: string): string =>
  [...text.normalize('NFD').replace(/\p{M}/gu, '')].map((one) => STROKED.get(one) ?? one).join('');

export interface Unaccented {
  tokens: Token[];
  /** Gives the names in a rewrite their accents back. */
  restore(text: string): string;
}

export function withoutAccents(all: Token[], speller: Speller): Unaccented {
  const words = new Set(all.flatMap(({ surface }) => surface.match(WORD) ?? []));
  // "Zoë" beside "Zoe" could not be told apart afterwards.
  const isAlone = (word: string): boolean =>
    [...words].filter((other) => bare(other) === bare(word)).length === 1;
  const names = [...words].filter(
    (word) =>
      /^\p{Lu}/u.test(word) &&
      !speller.canSpell(word) &&
      /^[a-z]+$/i.test(bare(word)) &&
      isAlone(word),
  );
  const accented = new Map(names.map((name) => [bare(name), name]));
  return {
    tokens: all.map((token) => {
      const surface = token.surface.replace(WORD, (word) =>
        names.includes(word) ? bare(word) : word,
      );
      return { ...token, surface, word: normalise(surface) };
    }),
    restore: (text) => text.replace(WORD, (word) => accented.get(word) ?? word),
  };
}
