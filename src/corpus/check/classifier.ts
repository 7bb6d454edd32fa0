/** Naive Bayes on the words that a sentence has: a quick floor for how much style there is. */
import { mean, range, sum } from '../../support/arrays.ts';

export interface Example {
  /** Each once. */
  words: string[];
  style: number;
}

export interface Giveaway {
  word: string;
  /** The share of this style's sentences that have the word, and of all the others'. */
  share: number;
  elsewhere: number;
}

/** Multinomial, with add-one smoothing and every style equally likely beforehand. */
export class WordClassifier {
  readonly #counts = new Map<string, Float64Array>();
  readonly #words: Float64Array;
  readonly #sentences: Float64Array;

  constructor(examples: readonly Example[], styleCount: number) {
    this.#words = new Float64Array(styleCount);
    this.#sentences = new Float64Array(styleCount);
    for (const { words, style } of examples) {
      this.#sentences[style]++;
      this.#words[style] += words.length;
      for (const word of words) {
        const counts = this.#counts.get(word) ?? new Float64Array(styleCount);
        counts[style]++;
        this.#counts.set(word, counts);
      }
    }
  }

  logLikelihoods(words: readonly string[]): number[] {
    const known = words.flatMap((word) => this.#counts.get(word) ?? []);
    return Array.from(this.#words, (total, style) =>
      sum(known.map((counts) => Math.log((counts[style] + 1) / (total + this.#counts.size)))),
    );
  }

  /** The mean over styles, so that always naming the largest earns only chance. */
  balancedAccuracy(examples: readonly Example[]): number {
    const [right, all] = [0, 1].map(() => new Float64Array(this.#words.length));
    for (const { words, style } of examples) {
      const scores = this.logLikelihoods(words);
      all[style]++;
      if (scores.indexOf(Math.max(...scores)) === style) right[style]++;
    }
    const present = range(all.length).filter((style) => all[style] > 0);
    return mean(present.map((style) => right[style] / all[style]));
  }

  /** Ranked by how much a word raises the odds of the style, times how often it does. */
  giveaways(style: number, most: number): Giveaway[] {
    const [own, others] = [this.#sentences[style], sum(this.#sentences) - this.#sentences[style]];
    return [...this.#counts]
      .filter(([, counts]) => counts[style] >= 3)
      .map(([word, counts]) => {
        const [share, elsewhere] = [counts[style] / own, (sum(counts) - counts[style]) / others];
        const merit = Math.sqrt(share) * Math.log(share / (elsewhere + 1 / others));
        return { word, share, elsewhere, merit };
      })
      .filter(({ share, elsewhere }) => share > 1.5 * elsewhere)
      .toSorted((a, b) => b.merit - a.merit)
      .slice(0, most)
      .map(({ word, share, elsewhere }) => ({ word, share, elsewhere }));
  }
}
