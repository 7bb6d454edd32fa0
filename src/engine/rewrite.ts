/** Says sentences in another style, by the method's generator or, lacking one, by retrieval. */
import { sentencesIn } from '../corpus/corpus.ts';
import { chunked, range } from '../support/arrays.ts';
import { InputError } from '../support/errors.ts';
import { reportProgress, type Watch } from '../support/progress.ts';
import { Random } from '../support/random.ts';
import { meanRow, rowOf, selectRows, stackRows, type Vectors } from '../support/vectors.ts';
import type { Generator } from '../models/model.ts';
import type { Learner } from './learner.ts';

export type StyleTarget =
  /** A whole style's vector, or the mean of `sample` of its training sentences. */
  | { kind: 'style'; style: number; sample?: number }
  /** A blend of whole styles: a weight for each. */
  | { kind: 'blend'; weights: number[] }
  /** The style of this sentence. */
  | { kind: 'sentence'; text: string }
  /** Each sentence's own style: the plain rebuild. */
  | { kind: 'own' };

const SENTENCES_AT_ONCE = 128;

/** A target as users name it: a style `to` be taken from `sample` sentences, or `like` a sentence. */
export function targetOf(
  { to, like, sample }: { to?: string; like?: string; sample?: number },
  styles: readonly string[],
): StyleTarget {
  if (like !== undefined && (to ?? sample) !== undefined) {
    throw new InputError('Give a style or a sentence to be like, not both.');
  }
  if (like !== undefined) return { kind: 'sentence', text: like };
  if (to !== undefined && styles.includes(to))
    return { kind: 'style', style: styles.indexOf(to), sample };
  const fault =
    to === undefined ? 'Give a style, or a sentence to be like.' : `There is no style "${to}".`;
  throw new InputError(`${fault} This run's styles are: ${styles.join(', ')}.`);
}

export async function rewrite(
  run: Learner,
  texts: readonly string[],
  target: StyleTarget,
  beam?: number,
  watch: Watch = {},
): Promise<string[]> {
  const { generator } = run.model;
  if (!generator) return run.retrieve(texts, await nearestStyles(run, texts, target), watch);
  const own = target.kind === 'own' ? (await run.model.encode(texts)).style : null;
  const styles = own ?? repeated(await targetVector(run, generator, target), texts.length);
  const rewrites: string[] = [];
  for (const rows of chunked(range(texts.length), SENTENCES_AT_ONCE)) {
    await reportProgress(watch, 'Rewriting', rewrites.length, texts.length);
    const some = rows.map((row) => texts[row]);
    rewrites.push(
      ...(await generator.decode(some, selectRows(styles, rows), beam ?? generator.beam)),
    );
  }
  return rewrites;
}

/** Nothing lies between two sentences, so a blend or an example comes down to the nearest style. */
async function nearestStyles(
  { retriever }: Learner,
  texts: readonly string[],
  target: StyleTarget,
): Promise<number[]> {
  if (target.kind === 'style') return texts.map(() => target.style);
  if (target.kind === 'blend') {
    return texts.map(() => target.weights.indexOf(Math.max(...target.weights)));
  }
  if (target.kind === 'own') return retriever.stylesOf(texts);
  const [style] = await retriever.stylesOf([target.text]);
  return texts.map(() => style);
}

function repeated(vector: Float32Array, rows: number): Vectors {
  return stackRows(
    range(rows).map(() => vector),
    vector.length,
  );
}

export async function targetVector(
  run: Learner,
  generator: Generator,
  target: StyleTarget,
): Promise<Float32Array> {
  const examples = examplesOf(run, target);
  const encoded = examples.length > 0 ? (await run.model.encode(examples)).style : null;
  if (encoded) return meanRow(encoded);

  const wholeStyles = await generator.styleVectors();
  if (target.kind === 'style') return rowOf(wholeStyles, target.style);
  if (target.kind === 'blend') return blend(wholeStyles, target.weights);
  // A baseline cannot read a sentence's style, so it rebuilds in the mean of all styles.
  if (target.kind === 'own') return meanRow(wholeStyles);
  throw new InputError('This method has no style space, so it cannot take style from a sentence.');
}

function examplesOf(run: Learner, target: StyleTarget): string[] {
  if (target.kind === 'sentence') return [target.text];
  if (target.kind !== 'style' || !target.sample) return [];
  if (!run.corpus) {
    throw new InputError(
      'This run was saved without its corpus, so it has no sentences to sample.',
    );
  }
  const candidates = sentencesIn(run.corpus, 'train').filter((s) => s.style === target.style);
  const random = new Random(run.settings.seed, 'target style');
  return random.sample(candidates, target.sample).map((sentence) => sentence.text);
}

function blend({ data, size }: Vectors, weights: number[]): Float32Array {
  return Float32Array.from(range(size), (i) =>
    weights.reduce((sum, weight, style) => sum + weight * data[style * size + i], 0),
  );
}
