/**
 * A generator that looks at the content of each source word, and either writes a word of the
 * vocabulary or copies a source position. It attends after its recurrence, so attention batches.
 */
import * as tf from '@tensorflow/tfjs';
import { attend, attentionWeights } from '../../compute/ops/index.ts';
import { range, sum } from '../../support/arrays.ts';
import { END, type Ids } from '../../text/vocabulary.ts';
import { dense, tabulate } from '../../models/layers.ts';
import { constant } from '../../models/parameters.ts';
import { lossPerWord, recurrence } from '../../models/recurrent/autoencoder.ts';
import { forEachDraft, offerCount, type Writer } from '../../models/recurrent/beam-search.ts';
import type { Blueprint } from '../../models/recurrent/network.ts';
import type { Step } from '../../models/recurrent/stepper.ts';
import { CUE_COUNT, cuesAt, type Moment } from './cues.ts';
import { guesser } from './guesses.ts';
import type { AttentiveSettings } from './settings.ts';

/** Greedy writing runs ahead for this many sentences. More of them share the cost of each read. */
const MOST_TO_RUN_AHEAD = 16;
/** It goes this far past the longest source, and then as far again. */
const WORDS_AHEAD = 5;
/** Two reach the longest rewrite there can be. If more are needed, the guesses are poor. */
const MOST_RUNS = 3;

/** What the encoder hands over. */
export interface Memory {
  sources: Ids[];
  lengths: tf.Tensor;
  tokenContents: tf.Tensor; // [batch, positions, content]
  /** What attention fetches from a position: its content and, with `seesWords`, its embedding. */
  values: tf.Tensor;
  content: tf.Tensor; // [batch, content]
}

export interface CopyingGenerator {
  reconstructionLoss(memory: Memory, styles: tf.Tensor, targets: Ids[]): tf.Scalar;
  write(memory: Memory, styles: tf.Tensor, beam: number): Writer;
}

interface Attended {
  attention: tf.Tensor; // [batch, 1, moments, positions]
  outputs: tf.Tensor; // [batch, moments, embedding]
  /** The probability of writing rather than copying. [batch, moments] */
  gate: tf.Tensor;
}

export function copyingGenerator(blueprint: Blueprint<AttentiveSettings>): CopyingGenerator {
  const { settings, parameters, words } = blueprint;
  const { embeddingSize, hiddenSize, contentSize, styleSize } = settings;
  const { vocabulary } = words;
  const valueSize = contentSize + (settings.seesWords ? embeddingSize : 0);

  const join = dense(parameters, 'generator.join', [contentSize + styleSize, hiddenSize], 'tanh');
  const gru = recurrence(blueprint, hiddenSize);
  const query = dense(parameters, 'generator.query', [hiddenSize, contentSize]);
  const cueScales = dense(parameters, 'generator.cues', [hiddenSize, CUE_COUNT], undefined, {
    bias: constant(1),
  });
  const blend = dense(parameters, 'generator.blend', [hiddenSize + valueSize, hiddenSize], 'tanh');
  const output = dense(parameters, 'generator.output', [hiddenSize, embeddingSize]);
  const gate = dense(parameters, 'generator.gate', [hiddenSize + valueSize, 1], 'sigmoid');
  const leaning =
    settings.styleOfWords && dense(parameters, 'generator.leaning', [styleSize, embeddingSize]);

  function attendFrom(
    { tokenContents, values, lengths }: Memory,
    styles: tf.Tensor, // [batch, style]
    states: tf.Tensor, // [batch, moments, hidden]
    cues: tf.Tensor, // [batch, moments, cues, positions]
    training: boolean,
  ): Attended {
    const [batch, moments] = states.shape;
    const positions = tokenContents.shape[1]!;
    const scales = tf.reshape(cueScales(states), [batch, moments, CUE_COUNT, 1]);
    const bias = tf.sum(tf.mul(scales, cues), 2);
    const attention = attentionWeights({
      queries: query(states),
      keys: tokenContents,
      lengths,
      heads: 1,
      scale: 1 / Math.sqrt(contentSize),
      bias: tf.reshape(bias, [batch, 1, moments, positions]),
    });
    const seen = words.dropout(tf.concat([states, attend(attention, values)], 2), training);
    const outputs = output(words.dropout(blend(seen), training));
    // The style favours words directly, which is learned far sooner than through the recurrence.
    const favoured = leaning && tf.reshape(leaning(styles), [batch, 1, embeddingSize]);
    return {
      attention,
      outputs: favoured ? tf.add(outputs, favoured) : outputs,
      gate: tf.reshape(gate(seen), [batch, moments]),
    };
  }

  return {
    reconstructionLoss(memory, styles, targets) {
      const { sources } = memory;
      const z = join(tf.concat([memory.content, styles], 1));
      const states = gru.unroll(targets, z, gru.drive(z));
      const momentOf = (row: number, place: number): Moment => ({
        source: sources[row],
        written: targets[row],
        place,
      });
      const [[batch, time], [, positions]] = [states.shape, memory.tokenContents.shape];
      const cues = cuesAt([batch, time, positions], momentOf);
      const { attention, outputs, gate: writes } = attendFrom(memory, styles, states, cues, true);

      const targetAt = (row: number, place: number): number => wordOrEnd(targets[row], place);
      const matches = matchesOf(sources, targets, time, positions);
      const onTarget = tf.mul(tf.reshape(attention, matches.shape), matches);
      const copied = tf.reshape(tf.sum(onTarget, 1), [batch, time]);

      // A rare word that could be copied earns nothing for being written as UNKNOWN.
      const writable = tabulate(batch, time, (row, place) => {
        const id = targetAt(row, place);
        return Number(id < vocabulary.size || !sources[row].includes(id));
      });
      const written = tf.mul(tf.exp(words.logProb(outputs, targets)), writable);

      const probability = tf.add(tf.mul(writes, written), tf.mul(tf.sub(1, writes), copied));
      const real = tabulate(batch, time, (row, place) => Number(place <= targets[row].length));
      return lossPerWord(tf.mul(tf.log(tf.add(probability, 1e-9)), real), targets);
    },

    write(memory, styles, beam) {
      const { sources, tokenContents } = memory;
      const [batch, positions] = tokenContents.shape as number[];
      const z = forEachDraft(join(tf.concat([memory.content, styles], 1)), beam);
      const steady = gru.drive(z);
      const count = offerCount(beam, vocabulary.size);
      const sourceIds = tabulate(
        batch * beam,
        positions,
        (draft, j) => vocabulary.known(sources[Math.floor(draft / beam)][j] ?? END),
        'int32',
      );

      /** A sentence's drafts stand where its time steps stand in training. */
      function look(state: tf.Tensor, cues: tf.Tensor): Attended & Step & { likely: tf.Tensor } {
        const states = tf.reshape(state, [batch, beam, hiddenSize]);
        const seen = attendFrom(memory, styles, states, cues, false);
        const byDraft = (x: tf.Tensor): tf.Tensor => tf.reshape(x, [batch * beam, -1]);
        const likely = words.likely(byDraft(seen.outputs), sourceIds, count);
        const reading = tf.concat([likely, byDraft(seen.attention), byDraft(seen.gate)], 1);
        return { ...seen, likely, state, reading };
      }

      function stepOnce(previous: tf.Tensor, drafts: Ids[]): Step[] {
        const momentOf = (row: number, index: number): Moment => {
          const written = drafts[row * beam + index];
          return { source: sources[row], written, place: written.length };
        };
        const state = gru.advance(words.newest(drafts), previous, steady);
        return [
          { state, reading: look(state, cuesAt([batch, beam, positions], momentOf)).reading },
        ];
      }

      function runAhead(state: tf.Tensor, drafts: Ids[]): Step[] {
        const guesses = guesser(sources, drafts, positions, vocabulary, settings.wordReward);
        const left = positions - Math.max(...drafts.map(({ length }) => length));
        let newest = words.newest(drafts);
        return range((left > 0 ? left : positions) + WORDS_AHEAD).map(() => {
          state = gru.advance(newest, state, steady);
          const seen = look(state, guesses.cues());
          const { word, known } = guesses.write(seen.likely, seen.attention, seen.gate);
          newest = known;
          return { state, reading: seen.reading, guess: word };
        });
      }

      let runsLeft = beam === 1 && batch <= MOST_TO_RUN_AHEAD ? MOST_RUNS : 0;
      return {
        held: [tokenContents, memory.values, memory.lengths, steady, sourceIds, styles],
        initial: z,
        step: (state, drafts) => (runsLeft-- > 0 ? runAhead : stepOnce)(state, drafts),
        choices(reading, sentence) {
          const writes = reading[reading.length - 1];
          const ofSource = reading.subarray(2 * count);
          const attention = ofSource.subarray(positions);
          const source = [...sources[sentence], END];
          const choices = new Map<number, number>();
          for (let i = 0; i < count; i++) choices.set(reading[i], writes * reading[count + i]);
          source.forEach((id, j) =>
            choices.set(id, id < vocabulary.size ? writes * ofSource[j] : 0),
          );
          source.forEach((id, j) =>
            choices.set(id, choices.get(id)! + (1 - writes) * attention[j]),
          );
          return choices;
        },
        look(reading, sentence) {
          const source = [...sources[sentence], END];
          const attention = source.map((_, j) => reading[2 * count + positions + j]);
          const on = (id: number): number => sum(attention.filter((_, j) => source[j] === id));
          return { source, attention, copied: (id) => (1 - reading.at(-1)!) * on(id) };
        },
      };
    },
  };
}

/** A sentence's word, its END, or -1 in the padding. */
/** Marks the source positions that hold each target word. [batch * time, positions] */
function matchesOf(sources: Ids[], targets: Ids[], time: number, positions: number): tf.Tensor {
  const marks = new Float32Array(targets.length * time * positions);
  for (let row = 0, i = 0; row < targets.length; row++) {
    for (let place = 0; place < time; place++) {
      const wanted = wordOrEnd(targets[row], place);
      for (let j = 0; j < positions; j++, i++)
        if (wordOrEnd(sources[row], j) === wanted) marks[i] = 1;
    }
  }
  return tf.tensor2d(marks, [targets.length * time, positions]);
}

function wordOrEnd(ids: Ids, place: number): number {
  return place < ids.length ? ids[place] : place === ids.length ? END : -1;
}
