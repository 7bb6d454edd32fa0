/** For methods without a generator: the training sentence of the wanted style that is nearest in content. */
import { sentencesIn } from '../corpus/corpus.ts';
import type { Encoded } from '../models/model.ts';
import { range } from '../support/arrays.ts';
import { InputError } from '../support/errors.ts';
import { Random } from '../support/random.ts';
import { meanRow, rowOf } from '../support/vectors.ts';
import type { StyleTarget } from './rewrite.ts';
import type { Learner } from './learner.ts';
import { wordSearch } from './shortlist.ts';

/**
 * Candidates must be encoded anew whenever the weights have moved. So a large style offers this
 * many to every query, and with them the few that share most of the query's wording.
 */
const ALWAYS_OFFERED = 1000;
const OFFERED_BY_WORDING = 24;
/** Enough sentences to place a style by. */
const EXAMPLES = 50;

/** One style's training sentences. Held-out ones would let a rewrite find its own reference. */
class Shelf {
  /** In random order. */
  readonly texts: string[];
  #search?: ReturnType<typeof wordSearch>;
  #encoded = { step: -1, content: new Map<string, Float32Array>() };

  constructor(run: Learner, style: number) {
    const ofStyle = sentencesIn(run.corpus!, 'train').filter((one) => one.style === style);
    if (ofStyle.length === 0) {
      throw new InputError(`There is no training sentence of the style "${run.styles[style]}".`);
    }
    this.texts = new Random(0, 'candidates').shuffle([...new Set(ofStyle.map(({ text }) => text))]);
  }

  async nearestTo(query: string, vector: Float32Array, run: Learner): Promise<string> {
    // A step that is half taken has already moved the weights.
    const step = run.step + (run.betweenSteps ? 0 : 0.5);
    if (this.#encoded.step !== step) this.#encoded = { step, content: new Map() };
    const { content } = this.#encoded;

    const candidates = this.#candidatesFor(query);
    const missing = candidates.filter((text) => !content.has(text));
    const fresh = await run.model.encode(missing);
    missing.forEach((text, row) => content.set(text, rowOf(fresh.content, row)));
    const vectors = candidates.map((text) => content.get(text)!);
    return candidates[nearest(vector, vectors)];
  }

  #candidatesFor(query: string): string[] {
    const { texts } = this;
    if (texts.length <= ALWAYS_OFFERED) return texts;
    this.#search ??= wordSearch(texts);
    const alike = this.#search(query, OFFERED_BY_WORDING).map((index) => texts[index]);
    return [...alike, ...texts.slice(0, ALWAYS_OFFERED)];
  }
}

const shelves = new WeakMap<Learner, Shelf[]>();

function shelfOf(run: Learner, style: number): Shelf {
  if (!shelves.has(run)) shelves.set(run, []);
  return (shelves.get(run)![style] ??= new Shelf(run, style));
}

export async function retrieve(
  run: Learner,
  texts: readonly string[],
  target: StyleTarget,
): Promise<string[]> {
  if (!run.corpus) {
    throw new InputError(
      'This model finds sentences rather than writing them, and the run was saved without its corpus.',
    );
  }
  const queries = await run.model.encode(texts);
  const styles = await wantedStyles(run, target, queries);
  const found: string[] = [];
  for (const [row, text] of texts.entries()) {
    const shelf = shelfOf(run, styles[row]);
    found.push(text.trim() && (await shelf.nearestTo(text, rowOf(queries.content, row), run)));
  }
  return found;
}

/** Nothing lies between two sentences, so a blend or an example comes down to the nearest style. */
async function wantedStyles(
  run: Learner,
  target: StyleTarget,
  queries: Encoded,
): Promise<number[]> {
  const rows = range(queries.content.rows);
  if (target.kind === 'style') return rows.map(() => target.style);
  if (target.kind === 'blend') {
    return rows.map(() => target.weights.indexOf(Math.max(...target.weights)));
  }
  const centres: Float32Array[] = [];
  for (const style of run.styles.keys()) {
    const examples = await run.model.encode(shelfOf(run, style).texts.slice(0, EXAMPLES));
    centres.push(meanRow(examples.style!));
  }
  if (target.kind === 'own') return rows.map((row) => nearest(rowOf(queries.style!, row), centres));
  const example = await run.model.encode([target.text]);
  return rows.map(() => nearest(rowOf(example.style!, 0), centres));
}

function nearest(query: Float32Array, among: Float32Array[]): number {
  const distances = among.map((other) => other.reduce((sum, x, i) => sum + (x - query[i]) ** 2, 0));
  return distances.indexOf(Math.min(...distances));
}
