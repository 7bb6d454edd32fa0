/** Chooses among a beam's candidates by how near each comes to the wanted style. */
import { squaredDistance } from '../math/matrix.ts';
import { range } from '../support/arrays.ts';
import type { Vectors } from '../support/vectors.ts';
import type { Ids } from '../text/vocabulary.ts';

export interface Candidate {
  ids: Ids;
  /** Its log-probability, and its rewards. */
  score: number;
}

/** `found` has the style vector of each candidate in turn. One that misses by a whole style pays `pull`. */
export function bestInStyle(
  candidates: Candidate[][],
  { found, wanted, wholeStyles }: Record<'found' | 'wanted' | 'wholeStyles', Vectors>,
  pull: number,
): Ids[] {
  const price = pull / squaredGap(wholeStyles);
  let row = 0;
  return candidates.map((own, sentence) => {
    const scores = own.map(
      ({ score }) => score - price * squaredDistance(found, row++, wanted, sentence),
    );
    return own[Math.max(0, scores.indexOf(Math.max(...scores)))].ids;
  });
}

/** The mean squared distance between two whole styles: the unit in which a miss is measured. */
function squaredGap(styles: Vectors): number {
  const gaps = range(styles.rows).flatMap((i) =>
    range(i).map((j) => squaredDistance(styles, i, styles, j)),
  );
  return gaps.reduce((sum, gap) => sum + gap) / gaps.length;
}
