/** Writes sentences a word at a time, keeping the `beam` best drafts of each. Beam 1 is greedy. */
import * as tf from '@tensorflow/tfjs';
import { embedding } from '../../compute/ops/index.ts';
import { range } from '../../support/arrays.ts';
import { rowOf } from '../../support/vectors.ts';
import { END, FIRST_WORD, type Ids } from '../../text/vocabulary.ts';
import { ints } from '../layers.ts';
import type { Candidate } from '../rerank.ts';
import { Stepper, type Row, type Stepping } from './stepper.ts';

/** A generator at work on `beam` drafts of each sentence, a row a draft. */
export interface Writer {
  /** Tensors that `step` leans on. The search disposes of them, and of `initial`. */
  held: tf.Tensor[];
  initial: tf.Tensor; // [drafts, hidden]
  step: Stepping;
  /** The probabilities of the words worth considering, from one row of a reading. */
  choices(reading: Float32Array, sentence: number): Map<number, number>;
  /** Absent from a generator that does not attend. */
  look?(reading: Float32Array, sentence: number): Look;
}

export interface Look {
  /** What it attends to, END included. */
  source: number[];
  attention: number[];
  /** The probability that a word gets from being copied. */
  copied(id: number): number;
}

interface Draft extends Candidate, Row {
  /** The charge that its score has been lowered by. */
  charged: number;
}

/** How many likely words a writer must offer so that `beam` remain once the special ids are gone. */
export function offerCount(beam: number, vocabularySize: number): number {
  return Math.min(beam + FIRST_WORD, vocabularySize);
}

interface Search {
  beam: number;
  wordReward: number;
  /** What every draft must begin with. */
  prefix?: Ids;
  /** What a sentence's draft costs as it stands. Later words may win it back. */
  charge(sentence: number, ids: Ids, done: boolean): number;
}

/** The candidates for each sentence, the best first. */
export async function beamSearch(
  start: () => Writer,
  sourceLengths: number[],
  { beam, wordReward, prefix = [], charge }: Search,
): Promise<Candidate[][]> {
  let writer!: Writer;
  tf.tidy(() => {
    writer = start();
    return [writer.initial, ...writer.held];
  });
  const stepper = new Stepper(writer.step, writer.initial);
  let beams = sourceLengths.map((_, sentence): Draft[] => [
    { ids: [], score: 0, charged: 0, done: false, parent: sentence * beam },
  ]);

  function extend(draft: Draft, sentence: number, parent: number, reading: Float32Array): Draft[] {
    const length = draft.ids.length;
    if (draft.done || length > 2 * sourceLengths[sentence] + 3) return [{ ...draft, done: true }];
    const reward = length < sourceLengths[sentence] ? wordReward : 0;
    const offered =
      length < prefix.length ? [[prefix[length], 1]] : [...writer.choices(reading, sentence)];
    const extended = offered.flatMap(([id, probability]): Draft[] => {
      const done = id === END;
      if (done ? length === 0 : id < FIRST_WORD) return [];
      const ids = done ? draft.ids : [...draft.ids, id];
      const charged = charge(sentence, ids, done);
      const score = draft.score + Math.log(probability) + (done ? 0 : reward);
      return [{ ids, score: score + (draft.charged - charged), charged, done, parent }];
    });
    return extended.length > 0 ? extended : [{ ...draft, done: true }];
  }

  try {
    while (beams.some((drafts) => drafts.some((draft) => !draft.done))) {
      const rows = beams.flatMap((drafts) => range(beam).map((i) => drafts[i] ?? drafts[0]));
      const readings = await stepper.next(rows);
      beams = beams.map((drafts, sentence) =>
        drafts
          .flatMap((draft, i) => {
            const row = sentence * beam + i;
            return extend(draft, sentence, row, rowOf(readings, row));
          })
          .toSorted((a, b) => b.score - a.score)
          .slice(0, beam),
      );
    }
  } finally {
    stepper.dispose();
    tf.dispose(writer.held);
  }
  return beams;
}

/** [sentences, size] -> [sentences * beam, size] */
export function forEachDraft(rows: tf.Tensor, beam: number): tf.Tensor {
  const sentences = range(rows.shape[0] * beam).map((draft) => Math.floor(draft / beam));
  return embedding(rows, ints(sentences));
}
