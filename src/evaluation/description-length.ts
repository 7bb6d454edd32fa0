/**
 * The bits that it takes to send each sentence's style to someone who has its vector: the online
 * code of Voita and Titov (2020). Each block of sentences is coded by probes fitted on all before it.
 * A model may know its training sentences by heart, so each block is priced on the held-out ones.
 */
import { softmax } from '../math/classifier.ts';
import { measureMean, type Estimate } from '../math/intervals.ts';
import type { MlpOptions } from '../math/mlp.ts';
import { mean, range, sum, tally } from '../support/arrays.ts';
import { selectRows, type Vectors } from '../support/vectors.ts';
import type { Labels, SpaceVectors } from './encodings.ts';
import { heldOutStyles, probe, type Guesses } from './probes.ts';

const FIRST_BLOCK = 64;
/** A probe that is too sure costs more than none, so the sender says how far to trust which. */
const TRUSTS = [0.125, 0.25, 0.5, 0.75, 1];
const LEAST_PROBABILITY = 1e-9;

/** `guesses` are by the probes that had all the fitting sentences. Chance ignores the vectors. */
export function descriptionLength(
  { fitting, heldOut }: SpaceVectors,
  labels: Labels,
  guesses: Guesses,
  mlp: MlpOptions,
): Estimate {
  const { styleCount, fitting: styles } = labels;
  const sent = heldOutStyles(labels);
  const blocks = [{ size: heldOut.rows, ...code(styles, sent, styleCount, guesses) }];
  for (let end = fitting.rows; end > 0;) {
    const start = end < 2 * FIRST_BLOCK ? 0 : Math.floor(end / 2);
    const known = styles.subarray(0, start);
    const space = { fitting: selectRows(fitting, range(start)), heldOut };
    const early = start > 0 ? probe(space, known, styleCount, mlp) : null;
    blocks.push({ size: end - start, ...code(known, sent, styleCount, early) });
    end = start;
  }
  const overBlocks = (kind: 'bits' | 'blind'): number[] =>
    range(heldOut.rows).map(
      (row) =>
        sum(blocks.map((block) => block.size * block[kind][row])) / (fitting.rows + heldOut.rows),
    );
  return { ...measureMean(overBlocks('bits'), 0, Infinity), chance: mean(overBlocks('blind')) };
}

/** The bits of each label that is sent: by the best code on offer, and by the labels' shares alone. */
function code(
  known: Int32Array,
  sent: Int32Array,
  styleCount: number,
  guesses: Guesses | null,
): { bits: number[]; blind: number[] } {
  const counts = tally(known);
  const prior = range(styleCount).map((style) =>
    Math.log(((counts.get(style) ?? 0) + 1) / (known.length + styleCount)),
  );
  const blind = Array.from(sent, (style) => -prior[style] / Math.LN2);
  const bitsBy = ({ rows, size, data }: Vectors, trust: number): number[] => {
    const logits = data.map(
      (share, at) => trust * Math.log(share + LEAST_PROBABILITY) + (1 - trust) * prior[at % size],
    );
    const shares = softmax({ rows, size, data: logits }).data;
    return Array.from(sent, (style, row) => -Math.log2(shares[row * size + style]));
  };
  const probes: Vectors[] = Object.values(guesses ?? {});
  const offers = [blind, ...probes.flatMap((own) => TRUSTS.map((trust) => bitsBy(own, trust)))];
  const best = offers.reduce((least, next) => (sum(next) < sum(least) ? next : least));
  const naming = Math.log2(offers.length) / sent.length;
  return { bits: best.map((bits) => bits + naming), blind };
}
