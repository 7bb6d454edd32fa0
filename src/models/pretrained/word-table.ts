/**
 * An encoder's word embeddings. They are up to half of its weights, yet a word that is in no
 * training sentence gets no gradient, and Adam never moves it. So only the rows that can train go
 * to the device, the optimiser and the checkpoint; the whole table may not even fit a GPU buffer.
 */
import * as tf from '@tensorflow/tfjs';
import { embedding } from '../../compute/ops/index.ts';
import { selectRows, type Vectors } from '../../support/vectors.ts';
import { ints, tensorOf } from '../layers.ts';
import type { Tokens } from './tokeniser.ts';

/** It names no row, and so reads as zeros. */
export const PADDING = -1;

export class WordTable {
  readonly #pretrained: Vectors;
  #trained: { rows: tf.Tensor; rowOf: Map<number, number> } | null = null;

  constructor(pretrained: Vectors) {
    this.#pretrained = pretrained;
  }

  pretrainedRows(ids: Tokens): Vectors {
    return selectRows(this.#pretrained, ids);
  }

  /** From now on these words are read from `rows`, which stays the caller's. */
  replace(ids: Tokens, rows: tf.Tensor): void {
    this.#trained = { rows, rowOf: new Map(ids.map((id, row) => [id, row])) };
  }

  /** [ids, width], with zeros for PADDING. */
  lookUp(ids: Tokens): tf.Tensor {
    const trained = this.#trained;
    const others = ids.map((id) => (trained?.rowOf.has(id) ? PADDING : id));
    const untrained = (): tf.Tensor => tensorOf(this.pretrainedRows(others));
    if (!trained) return untrained();
    const rows = ids.map((id) => trained.rowOf.get(id) ?? PADDING);
    const words = embedding(trained.rows, ints(rows));
    return others.every((id) => id === PADDING) ? words : tf.add(words, untrained());
  }
}
