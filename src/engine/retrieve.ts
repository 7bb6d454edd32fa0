/** For methods without a generator: the training sentence of the wanted style that is nearest in content. */
import { sentencesIn, type Corpus } from '../corpus/corpus.ts';
import type { Model } from '../models/model.ts';
import { InputError } from '../support/errors.ts';
import { reportProgress, type Watch } from '../support/progress.ts';
import { Random } from '../support/random.ts';
import { meanRow, rowOf } from '../support/vectors.ts';
import { wordSearch } from './shortlist.ts';

/**
 * Candidates must be encoded anew whenever the weights have moved. So a large style offers this
 * many to every query, and with them the few that share most of the query's wording.
 */
const ALWAYS_OFFERED = 1000;
const OFFERED_BY_WORDING = 24;
/** Enough sentences to place a style by. */
const EXAMPLES = 50;

export class Retriever {
  readonly #model: Model;
  readonly #corpus: Corpus;
  /** Each style's training sentences, shuffled. Held-out ones would let a rewrite find its own reference. */
  readonly #candidates: string[][] = [];
  readonly #searches: ReturnType<typeof wordSearch>[] = [];
  readonly #contentOf = new Map<string, Float32Array>();

  constructor(model: Model, corpus: Corpus) {
    this.#model = model;
    this.#corpus = corpus;
  }

  /** The weights have moved. */
  forgetVectors(): void {
    this.#contentOf.clear();
  }

  async find(texts: readonly string[], styles: readonly number[], watch: Watch): Promise<string[]> {
    const { content } = await this.#model.encode(texts, watch);
    const found: string[] = [];
    for (const [row, text] of texts.entries()) {
      await reportProgress(watch, 'Finding the nearest sentences', row, texts.length);
      const candidates = text.trim() ? this.#offeredTo(text, styles[row]) : [];
      const missing = candidates.filter((candidate) => !this.#contentOf.has(candidate));
      const fresh = await this.#model.encode(missing);
      missing.forEach((candidate, i) => this.#contentOf.set(candidate, rowOf(fresh.content, i)));
      const vectors = candidates.map((candidate) => this.#contentOf.get(candidate)!);
      found.push(candidates[nearest(rowOf(content, row), vectors)] ?? '');
    }
    return found;
  }

  /** The style whose mean vector is nearest to each text's. */
  async stylesOf(texts: readonly string[]): Promise<number[]> {
    const centres: Float32Array[] = [];
    for (const style of this.#corpus.styles.keys()) {
      const examples = await this.#model.encode(this.#candidatesIn(style).slice(0, EXAMPLES));
      centres.push(meanRow(examples.style!));
    }
    const { style } = await this.#model.encode(texts);
    return texts.map((_, row) => nearest(rowOf(style!, row), centres));
  }

  #candidatesIn(style: number): string[] {
    if (this.#candidates[style]) return this.#candidates[style];
    const own = sentencesIn(this.#corpus, 'train').filter((one) => one.style === style);
    if (own.length === 0) {
      const name = this.#corpus.styles[style];
      throw new InputError(`There is no training sentence of the style "${name}".`);
    }
    const texts = [...new Set(own.map(({ text }) => text))];
    return (this.#candidates[style] = new Random(0, 'candidates').shuffle(texts));
  }

  #offeredTo(query: string, style: number): string[] {
    const texts = this.#candidatesIn(style);
    if (texts.length <= ALWAYS_OFFERED) return texts;
    const search = (this.#searches[style] ??= wordSearch(texts));
    const alike = search(query, OFFERED_BY_WORDING).map((index) => texts[index]);
    return [...alike, ...texts.slice(0, ALWAYS_OFFERED)];
  }
}

function nearest(query: Float32Array, among: Float32Array[]): number {
  const distances = among.map((other) => other.reduce((sum, x, i) => sum + (x - query[i]) ** 2, 0));
  return distances.indexOf(Math.min(...distances));
}
