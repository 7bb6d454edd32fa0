/** The training pairs, in batches of like length. The seed and the step alone decide each batch. */
import { parallelGroups, sentencesIn, type Corpus, type Sentence } from '../../corpus/corpus.ts';
import type { Settings } from '../../settings/schema.ts';
import { range } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import type { Watch } from '../../support/progress.ts';
import { Random } from '../../support/random.ts';
import { yieldToEvents } from '../../support/yield.ts';
import { paddedLength } from '../pretrained/encoder.ts';
import type { Tokeniser, Tokens } from '../pretrained/tokeniser.ts';

export interface Example {
  tokens: Tokens;
  style: number;
  /** Its group's index in `Pairs.groups`. */
  group: number;
}

/** Sentences 2i and 2i + 1 are partners. */
export type Batch = Example[];

export const partnerOf = (row: number): number => row ^ 1;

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
  /** Shortest first, in an order that no setting but `maxLength` changes. */
  readonly groups: Example[][];
  readonly #lengths: number[];
  /** Where each batch starts and ends in a list of the groups that is sorted by length. */
  readonly #cuts: [number, number][] = [];
  readonly #seed: number;
  #epoch = { number: -1, batches: [] as number[][] };

  static async of(
    written: Sentence[][],
    tokeniser: Pick<Tokeniser, 'encode'>,
    settings: Settings,
    { onProgress, signal }: Watch = {},
  ): Promise<Pairs> {
    const groups: Omit<Example, 'group'>[][] = [];
    for (const [done, sentences] of new Random(0, 'pairs').shuffle([...written]).entries()) {
      if (done % GROUPS_BETWEEN_REPORTS === 0) {
        onProgress?.({ task: 'Tokenising the corpus', done, total: written.length });
        await yieldToEvents();
        signal?.throwIfAborted();
      }
      const group = sentences
        .map(({ text, style }) => ({ tokens: tokeniser.encode(text), style }))
        .filter(({ tokens }) => tokens.length <= settings.maxLength);
      // Partners that the encoder cannot tell apart teach it nothing.
      const wording = group[0]?.tokens.join();
      const differs = group.some(({ tokens }) => tokens.join() !== wording);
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

  private constructor(groups: Omit<Example, 'group'>[][], settings: Settings) {
    const sorted = groups
      .map((members) => ({ members, length: paddedLength(members.map(({ tokens }) => tokens)) }))
      .toSorted((a, b) => a.length - b.length);
    this.groups = sorted.map(({ members }, group) => members.map((one) => ({ ...one, group })));
    this.#lengths = sorted.map(({ length }) => length);
    this.#seed = settings.seed;

    const holds = (start: number, end: number): boolean =>
      2 * (end - start) <= settings.batchSize &&
      2 * (end - start) * this.#lengths[end - 1] <= settings.batchTokens;
    for (let start = 0; start + 2 <= groups.length;) {
      let end = start + 2;
      while (end < groups.length && holds(start, end + 1)) end++;
      this.#cuts.push([start, end]);
      start = end;
    }
  }

  get batchesPerEpoch(): number {
    return this.#cuts.length;
  }

  batchAt(step: number): Batch {
    const number = Math.floor(step / this.batchesPerEpoch);
    if (number !== this.#epoch.number) this.#epoch = { number, batches: this.#plan(number) };
    const random = new Random(this.#seed, `batch ${step}`);
    return this.#epoch.batches[step % this.batchesPerEpoch].flatMap((index) => {
      const first = random.pick(this.groups[index]);
      return [first, random.pick(this.groups[index].filter(({ style }) => style !== first.style))];
    });
  }

  #plan(epoch: number): number[][] {
    const random = new Random(this.#seed, `epoch ${epoch}`);
    const order = range(this.groups.length);
    // The first epoch keeps neighbours together, so that a step encodes little more than it uses.
    if (epoch > 0) random.shuffle(order).sort((a, b) => this.#lengths[a] - this.#lengths[b]);
    return random.shuffle(this.#cuts.map((cut) => order.slice(...cut)));
  }
}
