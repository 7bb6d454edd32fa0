/**
 * Greedy writing with no read between words: the cues and the choice of each word again, on tensors.
 * The search checks every guess (see stepper.ts), so only the cues must be exactly the host's.
 */
import * as tf from '@tensorflow/tfjs';
import { attend, likelyWords } from '../../compute/ops/index.ts';
import { tabulate } from '../../models/layers.ts';
import { END, FIRST_WORD, type Ids, type Vocabulary } from '../../text/vocabulary.ts';
import { countOf, WORTH, wordAt } from './cues.ts';

/** Equal to no id, and above every count. */
const NOTHING = 2 ** 24;

// For whole numbers. Plain arithmetic shares its dispatches on a GPU, and comparisons do not.
const same = (a: tf.Tensor, b: tf.Tensor): tf.Tensor => tf.relu(tf.sub(1, tf.square(tf.sub(a, b))));
const above = (a: tf.Tensor, b: tf.Tensor | number): tf.Tensor =>
  tf.sub(1, tf.relu(tf.sub(1, tf.relu(tf.sub(a, b)))));

export interface Guesser {
  /** For the next word of each draft. [drafts, 1, cues, positions] */
  cues(): tf.Tensor;
  /** Writes the likeliest word. `known` is its id in the vocabulary, or UNKNOWN. Both are [drafts, 1]. */
  write(
    likely: tf.Tensor,
    attention: tf.Tensor,
    writes: tf.Tensor,
  ): { word: tf.Tensor; known: tf.Tensor };
}

/** A draft a source. Those that are shorter than the longest have ended, and are not followed. */
export function guesser(
  sources: Ids[],
  drafts: Ids[],
  positions: number,
  vocabulary: Vocabulary,
  wordReward: number,
): Guesser {
  const batch = sources.length;
  let place = Math.max(...drafts.map(({ length }) => length));
  /** A value for each word of a source and for its END, and `padding` after that. */
  const overSources = (
    valueAt: (source: Ids, j: number, row: number) => number,
    padding = 0,
  ): tf.Tensor =>
    tabulate(batch, positions, (row, j) =>
      j > sources[row].length ? padding : valueAt(sources[row], j, row),
    );
  const idAt = (source: Ids, j: number): number => source[j] ?? END;

  const ids = overSources(idAt, NOTHING);
  const knownIds = overSources((source, j) => vocabulary.known(idAt(source, j)));
  const writable = overSources((source, j) => Number(idAt(source, j) < vocabulary.size));
  const alike = same(tf.reshape(ids, [batch, 1, -1]), tf.reshape(ids, [batch, -1, 1])); // [batch, positions, positions]
  const [oneBack, twoBack] = [1, 2].map((back) =>
    overSources((source, j) => wordAt(source, j - back), NOTHING),
  );
  const earlier = overSources(
    (source, j) => (j < source.length ? countOf(source[j], source, j) : NOTHING),
    NOTHING,
  );

  let [last, before] = [1, 2].map((back) =>
    tabulate(batch, 1, (row) => wordAt(drafts[row], place - back) ?? END),
  );
  let uses = overSources((source, j, row) => countOf(source[j], drafts[row], place));

  return {
    cues() {
      const cues = [
        tf.mul(same(oneBack, last), WORTH.followsLastWord),
        tf.mul(same(twoBack, before), place > 0 ? WORTH.followsWordBefore : 0),
        overSources((_, j) => WORTH.distance * Math.abs(j - place)),
        tf.mul(above(uses, earlier), WORTH.alreadyWritten),
      ];
      return tf.reshape(tf.concat(cues, 1), [batch, 1, cues.length, positions]);
    },

    write(likely, attention, writes) {
      const count = (likely.shape[1]! - positions) / 2;
      const [offered, ofOffered, ofSource] = tf.split(likely, [count, count, positions], 1);
      const bonus = (source: Ids): number => Math.exp(place < source.length ? wordReward : 0);
      const copied = tf.reshape(attend(attention, alike), ids.shape);
      const scores = [
        tf.mul(
          tf.mul(tf.mul(writes, ofOffered), above(offered, FIRST_WORD - 1)),
          tabulate(batch, 1, (row) => bonus(sources[row])),
        ),
        tf.mul(
          tf.add(tf.mul(tf.mul(writes, ofSource), writable), tf.mul(tf.sub(1, writes), copied)),
          overSources((source, j) =>
            j === source.length
              ? Number(place > 0)
              : Number(source[j] >= FIRST_WORD) * bonus(source),
          ),
        ),
      ];
      const ranked = likelyWords(tf.concat(scores, 1), tf.zeros([batch, 1], 'int32'), 1);
      const isBest = same(
        tf.slice(ranked, 0, [batch, 1]),
        tabulate(1, count + positions, (_, i) => i),
      );
      const [word, known] = [ids, knownIds].map((own) =>
        tf.sum(tf.mul(tf.concat([offered, own], 1), isBest), 1, true),
      );
      [last, before, uses] = [word, last, tf.add(uses, same(ids, word))];
      place++;
      return { word, known: tf.cast(known, 'int32') };
    },
  };
}
