/** What a draft owes its source: it is charged for each word that it should keep and has passed by. */
import { namesAndNumbers, negates } from '../../text/meaning.ts';
import type { Subword } from '../../text/subwords.ts';
import { isMark, normalise, type Token } from '../../text/tokenise.ts';
import { COMMON_IDS, type Ids, type Vocabulary } from '../../text/vocabulary.ts';

/** In units of one lost name. A draft that is `done` has passed every word. */
export type Debt = (written: Ids, done: boolean) => number;

/** The commonest words change freely. Any other is copied unless the model favours a change. */
const PLAIN_PRICE = 0.15;
/** One negation may stand for another, so they share this id. */
const NEGATION = -1;

export function debtTo(tokens: Token[], parts: Subword[], ids: Ids, vocabulary: Vocabulary): Debt {
  const fixed = namesAndNumbers(tokens);
  const known: Record<number, number> = {};
  const wordOf = (id: number): string =>
    normalise(vocabulary.spell(id) ?? parts[ids.indexOf(id)].surface);
  const keyOf = (id: number): number => (known[id] ??= negates(wordOf(id)) ? NEGATION : id);
  const keys = ids.map(keyOf);
  const prices = parts.map(({ surface, token }, place) => {
    if (keys[place] === NEGATION || fixed[token]) return 1;
    if (isMark(surface)) return 0;
    if (ids[place] >= vocabulary.size) return 1;
    return ids[place] < COMMON_IDS ? 0 : PLAIN_PRICE;
  });

  return (written, done) => {
    const unwritten: (number | null)[] = [...keys];
    let [reached, debt] = [done ? keys.length : 0, 0];
    for (const key of written.map(keyOf)) {
      const place = unwritten.indexOf(key);
      if (place >= 0) unwritten[place] = null;
      // A negation that the source lacks reverses it as surely as a lost one.
      else if (key === NEGATION) debt++;
      // "Does not know" may become "knoweth not", so where a negation stands says little.
      if (key !== NEGATION) reached = Math.max(reached, place);
    }
    for (let place = 0; place < reached; place++) {
      if (unwritten[place] !== null) debt += prices[place];
    }
    return debt;
  };
}
