/**
 * The three matrix products of attention and its gradients, one for each sentence and head. They join
 * scores, [batch, heads, time, source], and vectors, [batch, time or source, heads * size], by name.
 */
import { type Operand, product } from './product.ts';
import type { Job } from './shader.ts';

/** The index of a head's `column`, in a tensor of vectors with `count` positions. */
const inHead = (count: string, position: string, column: string): string =>
  `((item / heads * ${count} + ${position}) * heads + item % heads) * size + ${column}`;

export interface HeadProducts {
  /** scores = left right', with vectors over time on the left and over source on the right. */
  compare(scores: string, left: string, right: string): Job;
  /** mixed = scores vectors, from source to time. */
  gather(mixed: string, scores: string, vectors: string): Job;
  /** mixed = scores' vectors, from time to source. */
  spread(mixed: string, scores: string, vectors: string): Job;
}

/** `factor` is WGSL that multiplies every result. */
export function headProducts(scoreShape: number[], width: number, factor = '1.0'): HeadProducts {
  const [batch, heads, time, source] = scoreShape;
  const items = batch * heads;
  const size = width / heads;
  const sized = (job: Job): Job => ({ ...job, sizes: { ...job.sizes, heads, size } });
  const mix = (mixed: string, vectors: string, M: number, K: number, left: Operand): Job =>
    sized(
      product({
        shape: { M, N: size, K },
        items,
        left,
        right: { at: `${vectors}[${inHead('K', 'k', 'n')}]`, along: 'n' },
        store: `${mixed}[${inHead('M', 'm', 'n')}] = ${factor} * value;`,
      }),
    );
  return {
    compare: (scores, left, right) =>
      sized(
        product({
          shape: { M: time, N: source, K: size },
          items,
          left: { at: `${left}[${inHead('M', 'm', 'k')}]`, along: 'k' },
          right: { at: `${right}[${inHead('N', 'n', 'k')}]`, along: 'k' },
          store: `${scores}[(item * M + m) * N + n] = ${factor} * value;`,
        }),
      ),
    gather: (mixed, scores, vectors) =>
      mix(mixed, vectors, time, source, { at: `${scores}[(item * M + m) * K + k]`, along: 'k' }),
    spread: (mixed, scores, vectors) =>
      mix(mixed, vectors, source, time, { at: `${scores}[(item * K + k) * M + m]`, along: 'm' }),
  };
}
