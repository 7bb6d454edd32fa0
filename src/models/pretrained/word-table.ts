/**
 * An encoder's word embeddings. They are up to half of its weights, yet a word that is in no
 * training sentence gets no gradient, and Adam never moves it. So only the rows that can train go
 * to the device, the optimiser and the checkpoint; the whole table may not even fit a GPU buffer.
 */
import * as tf from '@tensorflow/tfjs';
import { embedding } from '../../compute/ops/index.ts';
import type { Tokens } from './tokeniser.ts';

export const PADDING = -1;

export class WordTable {
  readonly #pretrained: Float32Array;
  readonly #width: number;
  #trained: { rows: tf.Tensor; rowOf: Map<number, number> } | null = null;

  constructor(pretrained: Float32Array, width: number) {
    this.#pretrained = pretrained;
    this.#width = width;
  }

  pretrainedRows(ids: Tokens): Float32Array {
    const width = this.#width;
    const rows = new Float32Array(ids.length * width);
    ids.forEach((id, row) => {
      if (id !== PADDING)
        rows.set(this.#pretrained.subarray(id * width, (id + 1) * width), row * width);
    });
    return rows;
  }

  /** From now on these words are read from `rows`, which stays the caller's. */
  replace(ids: Tokens, rows: tf.Tensor): void {
    this.#trained = { rows, rowOf: new Map(ids.map((id, row) => [id, row])) };
  }

  /** [ids, width], with zeros for PADDING. */
  lookUp(ids: Tokens): tf.Tensor {
    const trained = this.#trained;
    const others = ids.map((id) => (trained?.rowOf.has(id) ? PADDING : id));
    const untrained = (): tf.Tensor =>
      tf.tensor2d(this.pretrainedRows(others), [ids.length, this.#width]);
    if (!trained) return untrained();
    const rows = ids.map((id) => trained.rowOf.get(id) ?? PADDING);
    const words = embedding(trained.rows, tf.tensor1d(rows, 'int32'));
    return others.every((id) => id === PADDING) ? words : tf.add(words, untrained());
  }
}
