/** A pretrained encoder on the device, whose upper stages may train. layout.ts defines a stage. */
import * as tf from '@tensorflow/tfjs';
import { embedding } from '../../compute/ops/index.ts';
import { range, type NamedArrays } from '../../support/arrays.ts';
import { pool, tabulate } from '../layers.ts';
import { savedValues } from '../parameters.ts';
import { stageWeights, type Dropout } from './architecture.ts';
import { bert } from './bert.ts';
import type { EncoderConfig } from './config.ts';
import { stagePrefix, stageShapes, WORD_TABLE } from './layout.ts';
import type { Tokens } from './tokeniser.ts';
import type { WeightReader } from './weights.ts';
import { xlnet } from './xlnet.ts';

const ARCHITECTURES = { bert, xlnet };

/** Stages 0 to `frozen - 1` stay as they are, the rest train, and from `stages` on none is loaded. */
export interface Depth {
  frozen: number;
  stages: number;
}

export class Encoder {
  readonly config: EncoderConfig;
  readonly depth: Depth;
  /** The weights that train. */
  readonly variables = new Map<string, tf.Variable>();
  /** Of the frozen weights, which no checkpoint holds. */
  readonly checksum: number = 0;
  readonly #tensors = new Map<string, tf.Tensor>();
  /** A word table that does not train stays off the device: it may be too large for a GPU buffer. */
  readonly #frozenWords: Float32Array | null = null;

  /** With `saved`, the stages that train start from there. */
  constructor(
    config: EncoderConfig,
    read: WeightReader,
    depth: Depth,
    saved: NamedArrays | null = null,
  ) {
    this.config = config;
    this.depth = depth;
    try {
      for (const stage of range(depth.stages)) {
        for (const [name, shape] of Object.entries(stageShapes(config, stage))) {
          if (stage >= depth.frozen) {
            const values = saved ? savedValues(saved, name, shape).slice() : read(name, shape);
            const variable = tf.tidy(() => tf.variable(tf.tensor(values, shape)));
            this.variables.set(name, variable);
            this.#tensors.set(name, variable);
            continue;
          }
          const values = read(name, shape);
          this.checksum = hashed(this.checksum, new Int32Array(values.buffer, 0, values.length));
          if (name === WORD_TABLE[config.architecture]) this.#frozenWords = values;
          else this.#tensors.set(name, tf.tensor(values, shape));
        }
      }
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** The input of stage 0, with zeros for padding: [batch, time, width]. */
  lookUp(sentences: readonly Tokens[]): tf.Tensor {
    const { architecture, width } = this.config;
    const time = paddedLength(sentences);
    const table = this.#frozenWords;
    if (!table) {
      const ids = tabulate(sentences.length, time, (row, t) => sentences[row][t] ?? -1, 'int32');
      return embedding(this.#tensors.get(WORD_TABLE[architecture])!, ids);
    }
    const words = new Float32Array(sentences.length * time * width);
    sentences.forEach((tokens, row) =>
      tokens.forEach((id, t) =>
        words.set(table.subarray(id * width, (id + 1) * width), (row * time + t) * width),
      ),
    );
    return tf.tensor3d(words, [sentences.length, time, width]);
  }

  /** Takes the input of stage `from` to the input of stage `to`. Frozen stages have no dropout. */
  run(
    input: tf.Tensor,
    lengths: readonly number[],
    [from, to]: [number, number],
    dropout?: Dropout,
  ): tf.Tensor {
    const { config, depth } = this;
    if (dropout && from < depth.frozen) {
      const middle = Math.min(depth.frozen, to);
      input = this.run(input, lengths, [from, middle]);
      from = middle;
    }
    if (from === to) return input;

    const drop = dropout ?? ((x) => x);
    const pass = { config, lengths, time: input.shape[1]!, drop };
    const { embed, layer } = ARCHITECTURES[config.architecture](pass);
    let x = input;
    for (let stage = from; stage < to; stage++) {
      const prefix = stagePrefix(config, stage);
      const weights = stageWeights((name) => this.#tensors.get(prefix + name)!, config.epsilon);
      x = tf.tidy(() => (stage === 0 ? embed : layer)(x, weights));
    }
    return x;
  }

  /** The mean of each sentence's last states: [batch, width]. */
  pooled(sentences: readonly Tokens[], dropout?: Dropout): tf.Tensor {
    const lengths = sentences.map((tokens) => tokens.length);
    const states = this.run(this.lookUp(sentences), lengths, [0, this.depth.stages], dropout);
    return pool(states, lengths, 'mean');
  }

  /** The weights that train, under the names that `transformers` gives them. */
  async save(): Promise<NamedArrays> {
    const reads = [...this.variables].map(async ([name, variable]) => {
      return [name, { shape: variable.shape, data: await variable.data<'float32'>() }] as const;
    });
    return Object.fromEntries(await Promise.all(reads));
  }

  dispose(): void {
    tf.dispose([...this.#tensors.values()]);
  }
}

export function paddedLength(sentences: readonly Tokens[]): number {
  return Math.max(...sentences.map((tokens) => tokens.length));
}

function hashed(hash: number, words: Int32Array): number {
  for (let i = 0; i < words.length; i++)
    hash = Math.imul(hash ^ (hash >>> 15) ^ words[i], 0x01000193);
  return hash >>> 0;
}
