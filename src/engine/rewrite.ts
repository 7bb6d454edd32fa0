/** Says sentences in another style, by the method's generator or, lacking one, by retrieval. */
import { sentencesIn } from '../corpus/corpus.ts';
import { range } from '../support/arrays.ts';
import { InputError } from '../support/errors.ts';
import { Random } from '../support/random.ts';
import { meanRow, rowOf, stackRows, type Vectors } from '../support/vectors.ts';
import type { Generator } from '../models/model.ts';
import { retrieve } from './retrieve.ts';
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

export async function rewrite(
  run: Learner,
  texts: readonly string[],
  target: StyleTarget,
  beam?: number,
): Promise<string[]> {
  const { generator } = run.model;
  if (!generator) return retrieve(run, texts, target);
  beam ??= generator.beam;
  if (target.kind === 'own') {
    const { style } = await run.model.encode(texts);
    if (style) return generator.decode(texts, style, beam);
  }
  const vector = await targetVector(run, generator, target);
  const styles = stackRows(
    texts.map(() => vector),
    vector.length,
  );
  return generator.decode(texts, styles, beam);
}

async function targetVector(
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
