/** chrF (Popović 2015) at sacrebleu's defaults: six orders of characters, no spaces, and β = 2. */
import { countNgrams } from './ngrams.ts';

const ORDERS = [1, 2, 3, 4, 5, 6];
const BETA_SQUARED = 4;

/** For each order, its n-grams, the reference's and the matches; of the reference that suits it best. */
export function chrFCounts(text: string, references: readonly string[]): number[] {
  const own = characterNgrams(text);
  const each = references.map((reference) =>
    characterNgrams(reference).flatMap((wanted, i) => {
      let [written, expected, matched] = [0, 0, 0];
      for (const count of own[i].values()) written += count;
      for (const [ngram, count] of wanted) {
        expected += count;
        matched += Math.min(count, own[i].get(ngram) ?? 0);
      }
      return [expected > 0 ? written : 0, expected, matched];
    }),
  );
  return each.reduce((best, next) => (chrF(next) > chrF(best) ? next : best));
}

/** From 0 to 100. */
export function chrF(totals: ArrayLike<number>): number {
  let [precision, recall, orders] = [0, 0, 0];
  for (let at = 0; at < totals.length; at += 3) {
    if (totals[at] === 0 || totals[at + 1] === 0) continue;
    precision += totals[at + 2] / totals[at];
    recall += totals[at + 2] / totals[at + 1];
    orders++;
  }
  if (precision === 0) return 0;
  return (
    (100 * (1 + BETA_SQUARED) * precision * recall) / (BETA_SQUARED * precision + recall) / orders
  );
}

function characterNgrams(text: string): Map<string, number>[] {
  const characters = text.match(/\S/gu) ?? [];
  return ORDERS.map((order) => countNgrams(characters, order));
}
