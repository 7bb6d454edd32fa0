/** Writes with T5 a piece at a time, keeping the `beam` best drafts of each sentence. Beam 1 is greedy. */
import * as tf from '@tensorflow/tfjs';
import { embedding, layoutOf, likelyWords, linear, type Span } from '../../../compute/ops/index.ts';
import { range } from '../../../support/arrays.ts';
import { rowOf } from '../../../support/vectors.ts';
import type { Ids } from '../../../text/vocabulary.ts';
import { ints, tabulate } from '../../layers.ts';
import type { Candidate } from '../../rerank.ts';
import { readVectors } from '../../spaces.ts';
import {
  END,
  leant,
  placesOf,
  RULED_OUT,
  START,
  type Memory,
  type Prompt,
  type T5,
} from './network.ts';

/** What a draft pays for a scarce piece too many. It is not barred, since nothing else may be on offer. */
const REPEAT_COST = 30;

export interface Task {
  sources: Ids[];
  prompt(): Prompt;
  /** The pieces that any sentence may use, END among them, and those that only its own may. */
  common: Ids;
  own: Ids[];
  /** Pieces that stand for one thing each, and so should come no more often than in the source. */
  scarce?: Ids;
  /** What every draft must begin with. */
  prefix?: Ids;
  beam: number;
  /** Added to a draft's log-probability for each piece, up to its source's length. */
  reward: number;
  longest(source: Ids): number;
}

interface Draft extends Candidate {
  sentence: number;
  done: boolean;
  /** Its row in the cache of keys and values. */
  parent: number;
}

/** The candidates for each sentence, the best first. */
export async function search(t5: T5, task: Task): Promise<Candidate[][]> {
  const { sources, common, own, scarce = [], prefix = [], beam, reward } = task;
  const pieces = [...new Set([...common, ...own.flat()])];
  const places = placesOf(sources);
  const fixed = tf.tidy(() => {
    const { states, ...rest } = task.prompt();
    return {
      ...rest,
      memories: t5.remember(states),
      outputLayer: t5.outputLayer(pieces),
      mask: tabulate(sources.length, pieces.length, (sentence, i) =>
        i < common.length || own[sentence].includes(pieces[i]) ? 0 : RULED_OUT,
      ),
    };
  });
  const cache: Memory[] = [];
  let cachedDrafts = 0;
  const offers = Math.min(beam + 1, common.length);

  /** Each draft's likeliest next pieces, then their probabilities. Finished drafts cost nothing. */
  function advance(drafts: Draft[]): tf.Tensor {
    const time = drafts[0].ids.length;
    const rows = ints(
      drafts.flatMap(({ parent }, row) => [
        ...range(time).map((t) => parent * time + t),
        cachedDrafts * time + row,
      ]),
    );
    const withEarlier = (fresh: Memory, layer: number): Memory => {
      const earlier: Memory | undefined = cache[layer];
      const grown = (part: keyof Memory): tf.Tensor =>
        tf.keep(earlier ? embedding(tf.concat([earlier[part], fresh[part]]), rows) : fresh[part]);
      cache[layer] = { keys: grown('keys'), values: grown('values') };
      tf.dispose(earlier);
      return cache[layer];
    };
    const states = t5.decode(
      drafts.map(({ ids }) => ids.at(-1) ?? START),
      layoutOf(drafts.map((_, row): Span => [row, 1, row * (time + 1), time + 1])),
      {
        memories: fixed.memories,
        layout: layoutOf(drafts.map(({ sentence }, row): Span => [row, 1, ...places[sentence]])),
      },
      withEarlier,
    );
    cachedDrafts = drafts.length;
    const owners = drafts.map(({ sentence }) => sentence);
    const mask = embedding(fixed.mask, ints(owners));
    const logits = tf.add(linear(leant(states, fixed, owners), fixed.outputLayer, null), mask);
    return likelyWords(logits, tf.zeros([drafts.length, 1], 'int32'), offers);
  }

  function extend(draft: Draft, parent: number, reading: Float32Array): Draft[] {
    const { ids, sentence } = draft;
    const source = sources[sentence];
    const likely = range(offers).map((i) => [pieces[reading[i]], reading[offers + i]]);
    const offered = ids.length < prefix.length ? [[prefix[ids.length], 1]] : likely;
    return offered.flatMap(([piece, probability]): Draft[] => {
      const score = draft.score + Math.log(probability);
      if (piece === END) return ids.length > 0 ? [{ ...draft, score, done: true }] : [];
      const gain = ids.length + 1 < source.length ? reward : 0;
      const uses = (among: Ids): number => among.filter((id) => id === piece).length;
      const cost = scarce.includes(piece) && uses(ids) >= uses(source) ? REPEAT_COST : 0;
      const done = ids.length + 1 >= task.longest(source);
      return [{ ids: [...ids, piece], score: score + gain - cost, sentence, done, parent }];
    });
  }

  let beams = sources.map((_, sentence): Draft[] => [
    { ids: [], score: 0, sentence, done: false, parent: 0 },
  ]);
  try {
    let live = beams.flat();
    while (live.length > 0) {
      const readings = await readVectors(() => advance(live));
      let row = -1;
      beams = beams.map((drafts) =>
        drafts
          .flatMap((draft) => (draft.done ? [draft] : extend(draft, ++row, rowOf(readings, row))))
          .toSorted((a, b) => b.score - a.score)
          .slice(0, beam),
      );
      live = beams.flat().filter(({ done }) => !done);
    }
  } finally {
    tf.dispose([fixed, cache]);
  }
  return beams;
}
