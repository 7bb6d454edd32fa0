/**
 * The encoder as the head sees it: sentences in, one vector each out. What the frozen stages make
 * of a sentence never changes, so it is computed when first needed, and kept.
 */
import * as tf from '@tensorflow/tfjs';
import { embedding } from '../../compute/ops/index.ts';
import { rowsOf, type Example } from '../../models/batch.ts';
import type { Resources } from '../../models/model.ts';
import { bundleOf, meanStates } from '../../models/pretrained/bundles.ts';
import type { Depth, Encoder } from '../../models/pretrained/encoder.ts';
import type { Dropout } from '../../models/pretrained/family.ts';
import type { Tokens } from '../../models/pretrained/tokeniser.ts';
import { readVectors } from '../../models/spaces.ts';
import { yieldToEvents, type Watch } from '../../support/progress.ts';
import { groupsOfLikeLength } from '../../text/batches.ts';
import { CACHE_LIMIT } from './fit.ts';
import { pack, packedBytes, toBytes, unpack, viewsOf, type Packed } from './packed.ts';
import { cachesStates } from './shape.ts';
import { remembered } from './vector-store.ts';

/** Sentences that are ready to go through the stages that train. Gives [sentences, width]. */
export type Forward = (dropout?: Dropout) => tf.Tensor;

export const TOKENS_AT_ONCE = 1024;
/**
 * Training sentences are always encoded with the same neighbours, this many groups at a time.
 * Padding then never differs, so a resumed run gets the very same bits.
 */
const BLOCK = 8;
/** For the sentences that the live view asks about again and again. */
const RECENT_LIMIT = 96 * 2 ** 20;

export class Trunk {
  readonly #encoder: Encoder;
  readonly #depth: Depth;
  readonly #store: Resources['vectors'];
  /** With no stage left to train, only each sentence's mean need be kept. */
  readonly #keepsMeans: boolean;
  readonly #training = new Map<Example, Packed>();
  readonly #recent = new Map<string, Packed>();
  #recentBytes = 0;
  #cachedGroups: number | undefined;

  /** For an encoder that has done learning. Its weights are this run's alone, so nothing is stored. */
  static settled(encoder: Encoder): Trunk {
    const { stages } = encoder.depth;
    return new Trunk(encoder, undefined, { frozen: stages, stages });
  }

  constructor(encoder: Encoder, store: Resources['vectors'], depth: Depth = encoder.depth) {
    this.#encoder = encoder;
    this.#depth = depth;
    this.#keepsMeans = depth.frozen === depth.stages;
    // Means are small enough to keep from one run to the next.
    this.#store = this.#keepsMeans ? store : undefined;
  }

  /** Takes bundles of pairs. The encoder reads them bundle by bundle, and gives a batch's rows. */
  async forTraining(pairs: Example[][][], groups: Example[][], watch?: Watch): Promise<Forward> {
    const rows = rowsOf(pairs.flat());
    // Means have no padding for bundles to save.
    const bundles = this.#keepsMeans ? [rows] : pairs.map((bundle) => bundle.flat());
    const stateOf = cachesStates(this.#depth) && (await this.#statesOf(pairs, groups, watch));
    const forward = this.#forward(
      bundles.map((bundle) => bundle.map(({ ids }) => ids)),
      stateOf ? bundles.map((bundle) => bundle.map(stateOf)) : null,
    );
    if (this.#keepsMeans) return forward;
    const read = bundles.flat();
    const order = rows.map((example) => read.indexOf(example));
    return (dropout) => embedding(forward(dropout), tf.tensor1d(order, 'int32'));
  }

  async #statesOf(
    bundles: Example[][][],
    groups: Example[][],
    watch: Watch = {},
  ): Promise<(example: Example) => Packed> {
    const batch = bundles.flat(2);
    const limit = (this.#cachedGroups ??= this.#groupsThatFit(groups));
    const missing = batch.filter((one) => one.group! < limit && !this.#training.has(one));
    const blocks = [...new Set(missing.map(({ group }) => Math.floor(group! / BLOCK)))];
    for (const [done, block] of blocks.entries()) {
      // In the first epoch every step has about a block a bundle to encode, which is not news.
      if (blocks.length > 2 * bundles.length) {
        watch.onProgress?.({ task: 'Encoding sentences', done, total: blocks.length });
        await yieldToEvents();
      }
      watch.signal?.throwIfAborted();
      const examples = groups.slice(block * BLOCK, Math.min((block + 1) * BLOCK, limit)).flat();
      const states = await this.#stored(examples.map(({ ids }) => ids));
      examples.forEach((example, i) => this.#training.set(example, states[i]));
    }
    const beyond = batch.filter(({ group }) => group! >= limit);
    const fresh = await this.#compute(beyond.map(({ ids }) => ids));
    return (one) => this.#training.get(one) ?? fresh[beyond.indexOf(one)];
  }

  async forEncoding(sentences: Tokens[]): Promise<Forward> {
    if (!cachesStates(this.#depth)) return this.#forward([sentences], null);

    const known = sentences.map((tokens) => this.#recent.get(tokens.join()));
    const missing = sentences.filter((_, i) => !known[i]);
    const fresh = await this.#compute(missing);
    if (this.#recentBytes > RECENT_LIMIT) {
      this.#recent.clear();
      this.#recentBytes = 0;
    }
    missing.forEach((tokens, i) => {
      this.#recent.set(tokens.join(), fresh[i]);
      this.#recentBytes += this.#bytesOf(tokens);
    });
    const states = known.map((state) => state ?? fresh.shift()!);
    return this.#forward([sentences], [states]);
  }

  #forward(bundled: Tokens[][], states: Packed[][] | null): Forward {
    const encoder = this.#encoder;
    if (!states) return (dropout) => encoder.pooledInBundles(bundled, dropout);
    const [{ config }, depth] = [encoder, this.#depth];
    const bundles = bundled.map(bundleOf);
    return (dropout) => {
      const x = unpack(states, config.width);
      if (this.#keepsMeans) return x;
      return meanStates(encoder.run(x, bundles, [depth.frozen, depth.stages], dropout), bundles);
    };
  }

  async #compute(sentences: Tokens[]): Promise<Packed[]> {
    const encoder = this.#encoder;
    const { width } = encoder.config;
    const states: Packed[] = [];
    const lengths = sentences.map((tokens) => tokens.length);
    for (const rows of groupsOfLikeLength(lengths, TOKENS_AT_ONCE)) {
      const few = rows.map((row) => sentences[row]);
      const bundles = [bundleOf(few)];
      const { data: values } = await readVectors(() => {
        const x = encoder.run(encoder.lookUp([few]), bundles, [0, this.#depth.frozen]);
        return this.#keepsMeans ? meanStates(x, bundles) : x;
      });
      const stride = values.length / rows.length;
      rows.forEach((row, i) => {
        const size = width * (this.#keepsMeans ? 1 : few[i].length);
        states[row] = pack(values.subarray(i * stride, i * stride + size), width);
      });
    }
    return states;
  }

  async #stored(sentences: Tokens[]): Promise<Packed[]> {
    if (!this.#store) return this.#compute(sentences);
    const { width } = this.#encoder.config;
    const wanted = { subject: sentences, size: packedBytes(sentences.length, width) };
    const buffer = await remembered(this.#store, this.#encoder, wanted, async () =>
      toBytes(await this.#compute(sentences), width),
    );
    return viewsOf(buffer, sentences.length, width);
  }

  #groupsThatFit(groups: Example[][]): number {
    let bytes = 0;
    const first = groups.findIndex((group) => {
      for (const { ids } of group) bytes += this.#bytesOf(ids);
      return bytes > CACHE_LIMIT;
    });
    return first < 0 ? groups.length : first;
  }

  #bytesOf(tokens: Tokens): number {
    return packedBytes(this.#keepsMeans ? 1 : tokens.length, this.#encoder.config.width);
  }
}
