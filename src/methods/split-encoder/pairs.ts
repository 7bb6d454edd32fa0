/**
 * The training pairs, in batches. A batch is made of a few bundles, each of like length: little is
 * padding, yet the losses set short sentences against long. The seed and the step decide each batch.
 */
import { parallelGroups, sentencesIn, type Corpus, type Sentence } from '../../corpus/corpus.ts';
import { range, tally } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import { reportProgress, type Watch } from '../../support/progress.ts';
import { Random } from '../../support/random.ts';
import type { Example } from '../../models/batch.ts';
import type { Tokeniser, Tokens } from '../../models/pretrained/tokeniser.ts';
import { bundlesOf } from './shape.ts';
import type { SplitSettings } from './settings.ts';

const GROUPS_BETWEEN_REPORTS = 1000;

export function trainingGroups(corpus: Corpus): Sentence[][] {
  const groups = parallelGroups(sentencesIn(corpus, 'train'));
  if (groups.length >= 2) return groups;
  throw new InputError(
    'The split encoder learns from pairs that say the same in two styles, and this corpus has ' +
      `${groups.length === 0 ? 'none' : 'only one'} to train on. Try the preset "unpaired".`,
  );
}

export class Pairs {
  /** Shortest first, in an order that no setting but `maxLength` changes. `group` indexes it. */
  readonly groups: Example[][];
  readonly #lengths: number[];
  /** Where each bundle starts and ends in a list of the groups that is sorted by length. */
  readonly #cuts: [number, number][] = [];
  readonly #seed: number;
  readonly #bundlesABatch: number;
  #epoch = { number: -1, bundles: [] as number[][] };

  static async of(
    written: Sentence[][],
    tokeniser: Pick<Tokeniser, 'encode'>,
    settings: SplitSettings,
    watch: Watch = {},
  ): Promise<Pairs> {
    const groups: Omit<Example, 'group'>[][] = [];
    for (const [done, sentences] of new Random(0, 'pairs').shuffle([...written]).entries()) {
      if (done % GROUPS_BETWEEN_REPORTS === 0) {
        await reportProgress(watch, 'Tokenising the corpus', done, written.length);
      }
      const group = sentences
        .map(({ text, style }) => ({ ids: tokeniser.encode(text), style }))
        .filter(({ ids }) => ids.length <= settings.maxLength);
      // Partners that the encoder cannot tell apart teach it nothing.
      const wording = group[0]?.ids.join();
      const differs = group.some(({ ids }) => ids.join() !== wording);
      if (differs && group.some(({ style }) => style !== group[0].style)) groups.push(group);
    }
    if (groups.length < 2) {
      throw new InputError(
        `Fewer than two training pairs have at most maxLength=${settings.maxLength} tokens a side ` +
          'and sides that this encoder can tell apart. Raise maxLength, or try a cased encoder.',
      );
    }
    return new Pairs(groups, settings);
  }

  private constructor(groups: Omit<Example, 'group'>[][], settings: SplitSettings) {
    const sorted = groups
      .map((members) => ({
        members,
        length: Math.max(...members.map(({ ids }) => ids.length)),
      }))
      .toSorted((a, b) => a.length - b.length);
    this.groups = sorted.map(({ members }, group) => members.map((one) => ({ ...one, group })));
    this.#lengths = sorted.map(({ length }) => length);
    this.#seed = settings.seed;

    const { batchSize, batchTokens } = settings;
    const bundles = bundlesOf(settings);
    const holds = (start: number, end: number): boolean => {
      const rows = 2 * (end - start) * bundles;
      return rows <= batchSize && rows * this.#lengths[end - 1] <= batchTokens;
    };
    // A sentence needs a negative, so a bundle that is the whole batch has two pairs at least.
    const fewest = bundles > 1 ? 1 : 2;
    for (let start = 0; start + fewest <= groups.length;) {
      let end = start + fewest;
      while (end < groups.length && holds(start, end + 1)) end++;
      this.#cuts.push([start, end]);
      start = end;
    }
    this.#bundlesABatch = Math.min(bundles, this.#cuts.length);
  }

  /** The ids in the training sentences, in order; the commonest, if there are more than `limit`. */
  words(limit: number): Tokens {
    const counts = tally(this.groups.flat().flatMap(({ ids }) => ids));
    const commonest = [...counts].toSorted((a, b) => b[1] - a[1]).slice(0, limit);
    return commonest.map(([id]) => id).toSorted((a, b) => a - b);
  }

  /** Each bundle is a list of pairs. */
  bundlesAt(step: number): Example[][][] {
    const size = this.#bundlesABatch;
    const perEpoch = Math.floor(this.#cuts.length / size);
    const number = Math.floor(step / perEpoch);
    if (number !== this.#epoch.number) this.#epoch = { number, bundles: this.#plan(number) };
    const random = new Random(this.#seed, `batch ${step}`);
    const pairOf = (index: number): Example[] => {
      const first = random.pick(this.groups[index]);
      return [first, random.pick(this.groups[index].filter(({ style }) => style !== first.style))];
    };
    const start = size * (step % perEpoch);
    return this.#epoch.bundles.slice(start, start + size).map((bundle) => bundle.map(pairOf));
  }

  /** The nth lot of several batches in one: up to `count` pairs, each of another group. */
  manyAt(nth: number, count: number): Example[][] {
    const usual = (this.groups.length / this.#cuts.length) * this.#bundlesABatch;
    const batches = Math.ceil(count / usual);
    const pairs = range(batches).flatMap((i) => this.bundlesAt(nth * batches + i).flat());
    const byGroup = new Map(pairs.map((pair) => [pair[0].group, pair]));
    // A sentence needs a negative.
    return [...byGroup.values()].slice(0, Math.max(2, count));
  }

  #plan(epoch: number): number[][] {
    const random = new Random(this.#seed, `epoch ${epoch}`);
    const order = range(this.groups.length);
    // The first epoch keeps neighbours together, so that a step encodes little more than it uses.
    if (epoch > 0) random.shuffle(order).sort((a, b) => this.#lengths[a] - this.#lengths[b]);
    return random.shuffle(this.#cuts.map((cut) => order.slice(...cut)));
  }
}
