/** What the judge and the language model share: small networks that learn from a corpus alone. */
import * as tf from '@tensorflow/tfjs';
import { sha256Of } from '../../support/hash.ts';
import { toJsonBytes } from '../../support/json.ts';
import { scoringTokens } from '../../text/scoring-tokens.ts';
import { Adam } from '../../compute/adam.ts';
import { embedding } from '../../compute/ops/index.ts';
import { sentencesIn, type Corpus } from '../../corpus/corpus.ts';
import type { NamedArrays } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import { reportProgress, type Watch } from '../../support/progress.ts';
import { Random } from '../../support/random.ts';
import { readSafetensors, writeSafetensors } from '../../support/safetensors.ts';
import { Batches, groupsOfLikeLength } from '../../text/batches.ts';
import { tokenise } from '../../text/tokenise.ts';
import { START, Vocabulary, type Ids } from '../../text/vocabulary.ts';
import { tabulate } from '../../models/layers.ts';
import type { Resources } from '../../models/model.ts';
import { Parameters } from '../../models/parameters.ts';

const BATCH_SIZE = 32;
const LONGEST_EXAMPLE = 48;
const TOKEN_BUDGET = 2048;
const FEWEST_STEPS = 100;

/** Gives the likeliest style of each text. */
export type Judge = (texts: readonly string[], watch: Watch) => Promise<number[]>;

export interface Example {
  ids: Ids;
  style: number;
}

export interface Network {
  loss(batch: Example[], random: Random): tf.Scalar;
  /** What it makes of each sentence. [batch, size] */
  read(sentences: Ids[]): tf.Tensor;
}

export interface Recipe {
  /** For progress: "the judge". */
  name: string;
  /** Goes up with any change to `build`, so that weights cached before it are passed over. */
  version: number;
  vocabularySize: number;
  learningRate: number;
  epochs: number;
  mostSteps: number;
  build(parameters: Parameters, vocabularySize: number): Network;
}

export interface TrainedNetwork {
  /** Holds weights as plain arrays between calls, so there is nothing to dispose of. */
  read(texts: readonly string[], watch: Watch): Promise<{ ids: Ids; reading: Float32Array }[]>;
  /** How many different words of the corpus the unknown word stands for. */
  rareWords: number;
}

/** Spelt out again from the scoring tokens, so that spacing and case tell a network nothing. */
const plain = (text: string): string => scoringTokens(text).join(' ');

/** Depends on the recipe and the training sentences alone, so its weights are cached between runs. */
export async function trainNetwork(
  recipe: Recipe,
  corpus: Corpus,
  { vectors: cache }: Resources,
  watch: Watch,
): Promise<TrainedNetwork> {
  const random = new Random(0, recipe.name);
  const sentences = random.sample(sentencesIn(corpus, 'train'), recipe.mostSteps * BATCH_SIZE);
  const texts = sentences.map(({ text }) => plain(text));
  const vocabulary = Vocabulary.fromTexts(texts, recipe.vocabularySize);
  const idOf = vocabulary.numbering();
  const rare = new Set<number>();
  const examples = texts.map((text, i): Example => {
    const ids = tokenise(text).slice(0, LONGEST_EXAMPLE).map(idOf);
    for (const id of ids) if (id >= vocabulary.size) rare.add(id);
    return { ids: ids.map((id) => vocabulary.known(id)), style: sentences[i].style };
  });
  const lesson = toJsonBytes([recipe, vocabulary.size, corpus.styles.length, examples]);
  const key = `judge-${sha256Of(lesson)}`;
  const cached = weightsIn(await cache?.read(key));
  const weights = cached ?? (await fit(recipe, vocabulary.size, examples, random, watch));
  if (!cached) await cache?.write(key, writeSafetensors(weights));

  return {
    rareWords: rare.size,
    async read(unseen, watch) {
      const sentences = unseen.map((text) =>
        tokenise(plain(text)).map((word) => vocabulary.known(idOf(word))),
      );
      const results = new Array<{ ids: Ids; reading: Float32Array }>(unseen.length);
      const parameters = new Parameters(random, weights);
      try {
        const network = recipe.build(parameters, vocabulary.size);
        const groups = groupsOfLikeLength(
          sentences.map((ids) => ids.length),
          TOKEN_BUDGET,
        );
        for (const [done, group] of groups.entries()) {
          await reportProgress(watch, `Asking ${recipe.name}`, done, groups.length);
          const output = tf.tidy(() => network.read(group.map((i) => sentences[i])));
          const values = await output.data<'float32'>().finally(() => output.dispose());
          const size = values.length / group.length;
          group.forEach((i, row) => {
            results[i] = {
              ids: sentences[i],
              reading: values.subarray(row * size, (row + 1) * size),
            };
          });
        }
        return results;
      } finally {
        parameters.dispose();
      }
    },
  };
}

/** A damaged cache counts as an empty one. */
function weightsIn(bytes: Uint8Array | null | undefined): NamedArrays | null {
  try {
    return bytes ? readSafetensors(bytes, 'the cache') : null;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

async function fit(
  recipe: Recipe,
  vocabularySize: number,
  examples: Example[],
  random: Random,
  watch: Watch,
): Promise<NamedArrays> {
  const wanted = Math.ceil((recipe.epochs * examples.length) / BATCH_SIZE);
  const steps = Math.min(recipe.mostSteps, Math.max(FEWEST_STEPS, wanted));
  const batches = new Batches(examples, ({ ids }) => ids.length, { size: BATCH_SIZE, seed: 0 });
  const parameters = new Parameters(random);
  const network = recipe.build(parameters, vocabularySize);
  const optimiser = new Adam(parameters.variables, { clip: 5 });
  const smallest = [...parameters.variables.values()].reduce((a, b) => (b.size < a.size ? b : a));
  try {
    for (let step = 0; step < steps; step++) {
      const rate = recipe.learningRate * (1 - step / steps);
      optimiser.minimize(() => network.loss(batches.next(), random), rate);
      if (step % 8 !== 0) continue;
      // Reading a weight waits for the device, so that progress is real and a cancellation prompt.
      await smallest.data();
      await reportProgress(watch, `Training ${recipe.name}`, step, steps);
    }
    return await parameters.save();
  } finally {
    optimiser.dispose();
    parameters.dispose();
  }
}

/** Each sentence after START, so that none is empty. `time` is padded to few distinct sizes. */
export function embedSentences(
  table: tf.Tensor,
  sentences: Ids[],
): { vectors: tf.Tensor; lengths: number[]; time: number } {
  const lengths = sentences.map((ids) => ids.length + 1);
  const time = 4 * Math.ceil(Math.max(...lengths) / 4);
  const ids = tabulate(
    sentences.length,
    time,
    (row, t) => (t === 0 ? START : (sentences[row][t - 1] ?? -1)),
    'int32',
  );
  return { vectors: embedding(table, ids), lengths, time }; // [batch, time, size]
}
