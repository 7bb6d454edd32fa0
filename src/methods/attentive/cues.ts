/** Plain facts about a source position that help attention to copy in order from the first step. */
import * as tf from '@tensorflow/tfjs';
import { START, type Ids } from '../../text/vocabulary.ts';

/** What each cue is worth at first. The generator learns to scale each, from its state. */
export const WORTH = {
  followsLastWord: 3,
  followsWordBefore: 1.5, // finds the place again after a word was replaced
  distance: -0.2,
  alreadyWritten: -1,
};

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
  /** How much more often each source word has been written than it stands earlier in the source. */
  const surplus = new Int32Array(positions);
  let counted: Moment | undefined;
  for (let i = 0; i < batch * moments; i++) {
    const { source, written, place } = momentOf(Math.floor(i / moments), i % moments);
    if (place > written.length) continue;
    if (counted?.source !== source || counted.written !== written || counted.place > place) {
      counted = { source, written, place: 0 };
      for (let j = 0; j < source.length; j++) surplus[j] = -countOf(source[j], source, j);
    }
    for (; counted.place < place; counted.place++) {
      for (let j = 0; j < source.length; j++)
        if (source[j] === written[counted.place]) surplus[j]++;
    }
    const at = i * CUE_COUNT * positions;
    const [last, before] = [wordAt(written, place - 1), wordAt(written, place - 2)];
    for (let j = 0; j <= source.length; j++) {
      if (wordAt(source, j - 1) === last) cues[at + j] = WORTH.followsLastWord;
      if (place > 0 && wordAt(source, j - 2) === before) {
        cues[at + positions + j] = WORTH.followsWordBefore;
      }
      cues[at + 2 * positions + j] = WORTH.distance * Math.abs(j - place);
      if (j < source.length && surplus[j] > 0) {
        cues[at + 3 * positions + j] = WORTH.alreadyWritten;
      }
    }
  }
  return tf.tensor4d(cues, [batch, moments, CUE_COUNT, positions]);
}

export function wordAt(ids: Ids, place: number): number {
  return place >= 0 ? ids[place] : place === -1 ? START : -1;
}

export function countOf(id: number, ids: Ids, before: number): number {
  let count = 0;
  for (let i = 0; i < before; i++) if (ids[i] === id) count++;
  return count;
}
