/** Matrix products of plain vectors. */
import type { Vectors } from '../../support/vectors.ts';
import { transpose } from '../matrix.ts';
import { Block, withBlocks } from './blocks.ts';

/** The dot product of every row of `a` with every row of `b`: [a.rows, b.rows]. */
export function dotRows(a: Vectors, b: Vectors): Vectors {
  return withBlocks(() =>
    Block.of(a)
      .times(Block.of(transpose(b)))
      .toVectors(),
  );
}

/** The dot product of every column with every other: [size, size]. */
export function dotColumns(vectors: Vectors): Vectors {
  return withBlocks(() => {
    const block = Block.of(vectors);
    return block.transposedTimes(block).toVectors();
  });
}
