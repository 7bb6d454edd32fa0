/** A pretrained encoder on the device, whose upper stages may train. family.ts defines a stage. */
import * as tf from '@tensorflow/tfjs';
import { layerNorm, linear } from '../../compute/ops/index.ts';
import { range, type NamedArrays } from '../../support/arrays.ts';
import { savedValues } from '../parameters.ts';
import { bundleOf, meanStates, type Bundle } from './bundles.ts';
import { familyOf, stageShapes } from './families.ts';
import type { Dropout, EncoderConfig, ForwardPass, StageWeights } from './family.ts';
import type { PretrainedModel } from './load.ts';
import type { Tokens } from './tokeniser.ts';
import type { WeightReader } from './weights.ts';
import { PADDING, WordTable } from './word-table.ts';

/** Stages 0 to `frozen - 1` stay as they are, the rest train, and from `stages` on none is loaded. */
export interface Depth {
  frozen: number;
  stages: number;
}

export interface Start {
  /** The stages that train go on from here. */
  saved?: NamedArrays | null;
  /** The ids whose embeddings train, if stage 0 does and nothing is saved. All of them if absent. */
  words?: Tokens;
}

/** In a checkpoint: the id of each row of its word table. */
const WORD_IDS = 'word_ids';

export class Encoder {
  readonly config: EncoderConfig;
  readonly depth: Depth;
  /** The weights that train. */
  readonly variables = new Map<string, tf.Variable>();
  /** Of the frozen weights, which no checkpoint holds. */
  readonly checksum: number;
  readonly #forward: ForwardPass;
  readonly #tensors = new Map<string, tf.Tensor>();
  readonly #table: WordTable;
  readonly #words: Tokens = [];

  constructor(model: Omit<PretrainedModel, 'tokeniser'>, depth: Depth, start: Start = {}) {
    const { config, read, forward } = model;
    const { saved, words = range(config.vocabulary) } = start;
    this.config = config;
    this.depth = depth;
    this.#forward = forward;
    let checksum = 0;
    const readFrozen: WeightReader = (name, shape) => {
      const values = read(name, shape);
      checksum = hashed(checksum, new Int32Array(values.buffer, values.byteOffset, values.length));
      return values;
    };
    const addVariable = (name: string, shape: number[], first: WeightReader): tf.Variable => {
      const values = saved ? savedValues(saved, name, shape).slice() : first(name, shape);
      const variable = tf.tidy(() => tf.variable(tf.tensor(values, shape)));
      this.variables.set(name, variable);
      this.#tensors.set(name, variable);
      return variable;
    };

    const { vocabulary, width } = config;
    const tableName = familyOf(config).weights.wordTable;
    const data = readFrozen(tableName, [vocabulary, width]);
    this.#table = new WordTable({ rows: vocabulary, size: width, data });
    try {
      if (depth.frozen === 0) {
        const ids = saved ? savedWords(saved) : words;
        const first = (): Float32Array => this.#table.pretrainedRows(ids).data;
        this.#table.replace(ids, addVariable(tableName, [ids.length, width], first));
        this.#words = ids;
      }
      for (const stage of range(depth.stages)) {
        for (const [name, shape] of Object.entries(stageShapes(config, stage))) {
          if (name === tableName) continue;
          if (stage >= depth.frozen) addVariable(name, shape, read);
          else this.#tensors.set(name, tf.tensor(readFrozen(name, shape), shape));
        }
      }
    } catch (error) {
      this.dispose();
      throw error;
    }
    this.checksum = checksum;
  }

  /** The input of stage 0, from bundles of sentences: [tokens, width]. */
  lookUp(bundled: readonly (readonly Tokens[])[]): tf.Tensor {
    const ids = bundled.flatMap((sentences) => {
      const positions = range(bundleOf(sentences).time);
      return sentences.flatMap((tokens) => positions.map((t) => tokens[t] ?? PADDING));
    });
    return this.#table.lookUp(ids);
  }

  /** Takes the input of stage `from` to the input of stage `to`. Frozen stages have no dropout. */
  run(
    input: tf.Tensor,
    bundles: readonly Bundle[],
    [from, to]: [number, number],
    dropout?: Dropout,
  ): tf.Tensor {
    const { config, depth } = this;
    if (dropout && from < depth.frozen) {
      const middle = Math.min(depth.frozen, to);
      input = this.run(input, bundles, [from, middle]);
      from = middle;
    }
    if (from === to) return input;

    const drop = dropout ?? ((x) => x);
    const { embed, layer } = this.#forward({ config, bundles, drop });
    let x = input;
    for (let stage = from; stage < to; stage++) {
      const prefix = familyOf(config).weights.prefix(stage);
      const weights = stageWeights((name) => this.#tensors.get(prefix + name)!, config.epsilon);
      x = tf.tidy(() => (stage === 0 ? embed : layer)(x, weights));
    }
    return x;
  }

  /** The mean of each sentence's last states: [sentences, width]. */
  pooledInBundles(bundled: readonly (readonly Tokens[])[], dropout?: Dropout): tf.Tensor {
    const bundles = bundled.map(bundleOf);
    const states = this.run(this.lookUp(bundled), bundles, [0, this.depth.stages], dropout);
    return meanStates(states, bundles);
  }

  pooled(sentences: readonly Tokens[], dropout?: Dropout): tf.Tensor {
    return this.pooledInBundles([sentences], dropout);
  }

  /** The weights that train, under the names that `transformers` gives them. */
  async save(): Promise<NamedArrays> {
    const reads = [...this.variables].map(async ([name, variable]) => {
      return [name, { shape: variable.shape, data: await variable.data<'float32'>() }] as const;
    });
    const arrays: NamedArrays = Object.fromEntries(await Promise.all(reads));
    const ids = Float32Array.from(this.#words);
    return ids.length > 0 ? { ...arrays, [WORD_IDS]: { shape: [ids.length], data: ids } } : arrays;
  }

  dispose(): void {
    tf.dispose([...this.#tensors.values()]);
  }
}

function stageWeights(get: StageWeights['get'], epsilon: number): StageWeights {
  return {
    get,
    dense: (name, x, activation) =>
      linear(x, get(`${name}.weight`), get(`${name}.bias`), activation),
    norm: (name, x, residual) =>
      layerNorm(x, get(`${name}.weight`), get(`${name}.bias`), epsilon, residual),
  };
}

function savedWords(saved: NamedArrays): Tokens {
  return Array.from(savedValues(saved, WORD_IDS, [saved[WORD_IDS]?.data.length]));
}

function hashed(hash: number, words: Int32Array): number {
  for (let i = 0; i < words.length; i++)
    hash = Math.imul(hash ^ (hash >>> 15) ^ words[i], 0x01000193);
  return hash >>> 0;
}
