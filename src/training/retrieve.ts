/** For methods without a generator: the training sentence of the wanted style that is nearest in content. */
import { squaredDistance } from '../analysis/matrix.ts';
import { sentencesIn } from '../corpus/corpus.ts';
import { range } from '../support/arrays.ts';
import { InputError } from '../support/errors.ts';
import { Random } from '../support/random.ts';
import { meanRow, stackRows, type Vectors } from '../support/vectors.ts';
import type { Encoded } from '../models/method.ts';
import type { StyleTarget } from './rewrite.ts';
import type { Run } from './run.ts';

/** Candidates a style. Each must be encoded anew once the weights have moved. */
export const CANDIDATES = 2000;
/** Enough sentences to place a style by. */
const EXAMPLES = 50;

interface Shelf {
  texts: string[];
  content: Vectors;
}

const shelves = new WeakMap<Run, { step: number; byStyle: Map<number, Shelf> }>();

export async function retrieve(
  run: Run,
  texts: readonly string[],
  target: StyleTarget,
): Promise<string[]> {
  if (!run.corpus) {
    throw new InputError(
      'This model finds sentences rather than writing them, and the run was saved without its corpus.',
    );
  }
  const queries = await run.method.encode(texts);
  const styles = await wantedStyles(run, target, queries);
  const found: string[] = [];
  for (const [row, style] of styles.entries()) {
    const shelf = await shelfOf(run, style);
    found.push(shelf.texts[nearest(queries.content, row, shelf.content)]);
  }
  return found;
}

/** Nothing lies between two sentences, so a blend or an example comes down to the nearest style. */
async function wantedStyles(run: Run, target: StyleTarget, queries: Encoded): Promise<number[]> {
  const rows = range(queries.content.rows);
  if (target.kind === 'style') return rows.map(() => target.style);
  if (target.kind === 'blend') {
    return rows.map(() => target.weights.indexOf(Math.max(...target.weights)));
  }
  const means: Float32Array[] = [];
  for (const style of run.styles.keys()) {
    const examples = await run.method.encode(candidates(run, style).slice(0, EXAMPLES));
    means.push(meanRow(examples.style!));
  }
  const centres = stackRows(means, means[0].length);
  if (target.kind === 'own') return rows.map((row) => nearest(queries.style!, row, centres));
  const example = await run.method.encode([target.text]);
  return rows.map(() => nearest(example.style!, 0, centres));
}

async function shelfOf(run: Run, style: number): Promise<Shelf> {
  // A step that is half taken has already moved the weights.
  const step = run.step + (run.betweenSteps ? 0 : 0.5);
  if (shelves.get(run)?.step !== step) shelves.set(run, { step, byStyle: new Map() });
  const { byStyle } = shelves.get(run)!;
  if (!byStyle.has(style)) {
    const texts = candidates(run, style);
    byStyle.set(style, { texts, content: (await run.method.encode(texts)).content });
  }
  return byStyle.get(style)!;
}

/** Never held-out sentences: among those, a rewrite would find its own reference. */
function candidates(run: Run, style: number): string[] {
  const ofStyle = sentencesIn(run.corpus!, 'train').filter((sentence) => sentence.style === style);
  if (ofStyle.length === 0) {
    throw new InputError(`There is no training sentence of the style "${run.styles[style]}".`);
  }
  const distinct = [...new Set(ofStyle.map(({ text }) => text))];
  return new Random(0, 'candidates').sample(distinct, CANDIDATES);
}

function nearest(queries: Vectors, row: number, among: Vectors): number {
  const distances = range(among.rows).map((other) => squaredDistance(queries, row, among, other));
  return distances.indexOf(Math.min(...distances));
}
