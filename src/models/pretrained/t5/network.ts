/**
 * T5, frozen, with a low-rank adapter on every dense layer. Sentences lie end to end, a row a
 * piece, so no work is spent on padding.
 */
import * as tf from '@tensorflow/tfjs';
import {
  adaptedLinear,
  embedding,
  gatedGelu,
  layerNorm,
  layoutOf,
  packedAttention,
  type AdaptedLayer,
  type Layout,
  type Span,
} from '../../../compute/ops/index.ts';
import { range } from '../../../support/arrays.ts';
import { selectRows, type Vectors } from '../../../support/vectors.ts';
import type { Ids } from '../../../text/vocabulary.ts';
import { ints, tabulate, tensorOf } from '../../layers.ts';
import type { WeightReader } from '../weights.ts';
import { denseShapes, type Stack, type T5Config } from './config.ts';

/** The decoder's first input, and the piece that ends every sentence. */
export const [START, END] = [0, 1];
export const RULED_OUT = -1e9;

export type Adapt = (name: string, outputs: number, inputs: number) => Omit<AdaptedLayer, 'weight'>;

/** What one attention layer looks at. Each is [pieces, heads * size]. */
export type Memory = Record<'keys' | 'values', tf.Tensor>;

/** The first row and the length of each sentence, when they lie end to end. */
export function placesOf(sentences: readonly Ids[]): [first: number, length: number][] {
  let end = 0;
  return sentences.map(({ length }) => [(end += length) - length, length]);
}

/** The sentence of each row, when they lie end to end. */
export function ownersOf(sentences: readonly Ids[]): number[] {
  return sentences.flatMap((ids, row) => ids.map(() => row));
}

/** Each of `queries` attends to the same row of `keys`. */
export function attending(queries: readonly Ids[], keys = queries): Layout {
  const keyPlaces = placesOf(keys);
  return layoutOf(placesOf(queries).map((place, row): Span => [...place, ...keyPlaces[row]]));
}

/** What the decoder is given for some sentences. */
export interface Prompt {
  /** What it attends to, [pieces of all the sentences, width]. */
  states: tf.Tensor;
  /** Added to its output, where it favours some pieces over others. [sentences, width] */
  leanings?: tf.Tensor;
}

/** `owners` has the sentence of each of the decoder's outputs. */
export const leant = (
  outputs: tf.Tensor,
  { leanings }: Pick<Prompt, 'leanings'>,
  owners: number[],
): tf.Tensor => (leanings ? tf.add(outputs, embedding(leanings, ints(owners))) : outputs);

export class T5 {
  readonly config: T5Config;
  readonly #dense = new Map<string, AdaptedLayer>();
  readonly #gains = new Map<string, tf.Tensor>();
  readonly #biases: Record<Stack, tf.Tensor>;
  /** The two tables are two fifths of the weights, and few rows are ever used, so they stay on the host. */
  readonly #embeddings: Vectors;
  readonly #outputs: Vectors;

  /** Make it inside `tf.tidy` and return its `tensors`, so that a bad weight leaves nothing behind. */
  constructor(config: T5Config, read: WeightReader, adapt: Adapt) {
    const { width, vocabulary, tied, heads, buckets } = (this.config = config);
    const weight = (name: string, shape: number[]): tf.Tensor =>
      tf.tensor(read(`${name}.weight`, shape), shape);
    const table = (name: string): Vectors => ({
      rows: vocabulary,
      size: width,
      data: read(`${name}.weight`, [vocabulary, width]),
    });
    const norms = new Set(['encoder.final_layer_norm', 'decoder.final_layer_norm']);
    for (const [name, [outputs, inputs]] of Object.entries(denseShapes(config))) {
      this.#dense.set(name, {
        weight: weight(name, [outputs, inputs]),
        ...adapt(name, outputs, inputs),
      });
      norms.add(name.replace(/\w+\.\w+$/, 'layer_norm'));
    }
    for (const name of norms) this.#gains.set(name, weight(name, [width]));
    const biasOf = (stack: Stack): tf.Tensor => {
      const name = `${stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight`;
      return biasByDistance(config, stack, read(name, [buckets, heads]));
    };
    this.#biases = { encoder: biasOf('encoder'), decoder: biasOf('decoder') };
    this.#embeddings = table('shared');
    this.#outputs = tied ? this.#embeddings : table('lm_head');
  }

  /** The frozen ones. */
  get tensors(): tf.Tensor[] {
    const weights = [...this.#dense.values()].map(({ weight }) => weight);
    return [...weights, ...this.#gains.values(), ...Object.values(this.#biases)];
  }

  /** [pieces, width] */
  encode(sentences: readonly Ids[]): tf.Tensor {
    const layout = attending(sentences);
    return this.#stack('encoder', sentences.flat(), (x, block) => {
      x = this.#attend(x, `${block}.0.SelfAttention`, layout, (own) => own, this.#biases.encoder);
      return this.#feedForward(x, `${block}.1`);
    });
  }

  /** What each layer of the decoder sees of the encoder's states. */
  remember(states: tf.Tensor): Memory[] {
    return range(this.config.layers.decoder).map((index) =>
      this.#memoryOf(states, `decoder.block.${index}.layer.1.EncDecAttention`),
    );
  }

  /**
   * The state after each input piece, [pieces, width]. While writing, `withEarlier` puts the keys and
   * values of the earlier pieces before those of the new ones.
   */
  decode(
    inputs: Ids,
    own: Layout,
    source: { memories: Memory[]; layout: Layout; onQueries?(x: tf.Tensor, layer: number): void },
    withEarlier: (fresh: Memory, layer: number) => Memory = (fresh) => fresh,
  ): tf.Tensor {
    return this.#stack('decoder', inputs, (x, block, index) => {
      const soFar = (fresh: Memory): Memory => withEarlier(fresh, index);
      x = this.#attend(x, `${block}.0.SelfAttention`, own, soFar, this.#biases.decoder);
      source.onQueries?.(
        this.#linear(this.#norm(x, `${block}.1.layer_norm`), `${block}.1.EncDecAttention.q`),
        index,
      );
      x = this.#attend(x, `${block}.1.EncDecAttention`, source.layout, source.memories[index]);
      return this.#feedForward(x, `${block}.2`);
    });
  }

  /** The rows of the output layer for some pieces, [pieces, width]. */
  outputLayer(pieces: Ids): tf.Tensor {
    const { width, tied } = this.config;
    const { data } = selectRows(this.#outputs, pieces);
    return tf.tensor(tied ? data.map((x) => x / Math.sqrt(width)) : data, [pieces.length, width]);
  }

  #stack(
    stack: Stack,
    ids: Ids,
    layer: (x: tf.Tensor, block: string, index: number) => tf.Tensor,
  ): tf.Tensor {
    let x = tensorOf(selectRows(this.#embeddings, ids));
    for (const index of range(this.config.layers[stack])) {
      // Frees the layer's values at once, or in training as soon as its gradients are taken.
      x = tf.tidy(() => layer(x, `${stack}.block.${index}.layer`, index));
    }
    return this.#norm(x, `${stack}.final_layer_norm`);
  }

  /** `memory` is what to look at, or makes that from the keys and values of `x` itself. */
  #attend(
    x: tf.Tensor,
    name: string,
    layout: Layout,
    memory: Memory | ((own: Memory) => Memory),
    bias?: tf.Tensor,
  ): tf.Tensor {
    const normed = this.#norm(x, name.replace(/\w+$/, 'layer_norm'));
    const seen = typeof memory === 'function' ? memory(this.#memoryOf(normed, name)) : memory;
    const queries = this.#linear(normed, `${name}.q`);
    const mixed = packedAttention({ queries, ...seen }, layout, this.config.heads, bias);
    return this.#linear(mixed, `${name}.o`, x);
  }

  #feedForward(x: tf.Tensor, part: string): tf.Tensor {
    const normed = this.#norm(x, `${part}.layer_norm`);
    const inner = (name: string): tf.Tensor =>
      this.#linear(normed, `${part}.DenseReluDense.${name}`);
    const hidden = this.config.gated
      ? gatedGelu(inner('wi_0'), inner('wi_1'))
      : tf.relu(inner('wi'));
    return this.#linear(hidden, `${part}.DenseReluDense.wo`, x);
  }

  #memoryOf(x: tf.Tensor, name: string): Memory {
    return { keys: this.#linear(x, `${name}.k`), values: this.#linear(x, `${name}.v`) };
  }

  #linear(x: tf.Tensor, name: string, residual?: tf.Tensor): tf.Tensor {
    return adaptedLinear(x, this.#dense.get(name)!, residual);
  }

  #norm(x: tf.Tensor, name: string): tf.Tensor {
    return layerNorm(x, this.#gains.get(name)!, null, this.config.epsilon);
  }
}

/** T5's buckets of relative position, spelt out for each distance. The decoder's also hides what is to come. */
function biasByDistance(
  { heads, buckets, maxDistance }: T5Config,
  stack: Stack,
  table: Float32Array,
): tf.Tensor {
  const eachWay = stack === 'encoder' ? buckets >> 1 : buckets;
  const exact = eachWay >> 1;
  return tabulate(heads, 2 * maxDistance + 1, (head, column) => {
    const [ahead, distance] = [column > maxDistance, Math.abs(column - maxDistance)];
    if (ahead && stack === 'decoder') return RULED_OUT;
    // The nudge keeps a distance that lies on a bucket's edge from being rounded below it.
    const along = Math.log(distance / exact) / Math.log(maxDistance / exact) + 1e-9;
    const bucket =
      distance < exact
        ? distance
        : Math.min(eachWay - 1, exact + Math.floor(along * (eachWay - exact)));
    return table[(bucket + (ahead ? eachWay : 0)) * heads + head];
  });
}
