/** Plain facts about a source position that help attention to copy in order from the first step. */
import * as tf from '@tensorflow/tfjs';
import { START, type Ids } from '../../text/vocabulary.ts';

/** What each cue is worth at first. The generator learns to scale each, from its state. */
const FOLLOWS_LAST_WORD = 3;
const FOLLOWS_WORD_BEFORE = 1.5; // finds the place again after a word was replaced
const DISTANCE = -0.2;
const ALREADY_WRITTEN = -1;

export const CUE_COUNT = 4;

/** A moment in writing: `written` up to `place` is on the page, and the word at `place` is next. */
export interface Moment {
  source: Ids;
  written: Ids;
  place: number;
}

/** [batch, moments, cues, positions] */
export function cuesAt(
  [batch, moments, positions]: [number, number, number],
  momentOf: (row: number, index: number) => Moment,
): tf.Tensor {
  const cues = new Float32Array(batch * moments * CUE_COUNT * positions);
  for (let i = 0; i < batch * moments; i++) {
    const { source, written, place } = momentOf(Math.floor(i / moments), i % moments);
    if (place > written.length) continue;
    const at = i * CUE_COUNT * positions;
    for (let j = 0; j <= source.length; j++) {
      if (wordAt(source, j - 1) === wordAt(written, place - 1)) cues[at + j] = FOLLOWS_LAST_WORD;
      if (place > 0 && wordAt(source, j - 2) === wordAt(written, place - 2)) {
        cues[at + positions + j] = FOLLOWS_WORD_BEFORE;
      }
      cues[at + 2 * positions + j] = DISTANCE * Math.abs(j - place);
      if (j < source.length && countOf(source[j], written, place) > countOf(source[j], source, j)) {
        cues[at + 3 * positions + j] = ALREADY_WRITTEN;
      }
    }
  }
  return tf.tensor4d(cues, [batch, moments, CUE_COUNT, positions]);
}

function wordAt(ids: Ids, place: number): number {
  return place >= 0 ? ids[place] : place === -1 ? START : -1;
}

function countOf(id: number, ids: Ids, before: number): number {
  let count = 0;
  for (let i = 0; i < before; i++) if (ids[i] === id) count++;
  return count;
}
