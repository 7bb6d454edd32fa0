/**
 * The split encoder (Dave 2021): a pretrained BERT or XLNet, the mean of its last states, and a
 * linear layer whose first part is style and whose rest is content. It learns from pairs.
 */
import * as tf from '@tensorflow/tfjs';
import { stepsAnEpoch, type SplitSettings } from './settings.ts';
import { groupsOfLikeLength } from '../../text/batches.ts';
import { tokenise } from '../../text/tokenise.ts';
import type { NamedArrays } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import type { Watch } from '../../support/progress.ts';
import { emptyVectors, rowOf, type Vectors } from '../../support/vectors.ts';
import { yieldToEvents } from '../../support/yield.ts';
import type { Model, ModelContext } from '../../models/model.ts';
import { Encoder } from '../../models/pretrained/encoder.ts';
import { loadPretrained } from '../../models/pretrained/load.ts';
import type { Tokeniser, Tokens } from '../../models/pretrained/tokeniser.ts';
import { checkFit, mostTrainedWords } from './fit.ts';
import { buildDiscriminator, buildHead } from './head.ts';
import { Pairs, trainingGroups, type Batch } from './pairs.ts';
import { phasesAt, type Phase } from './schedule.ts';
import { depthOf } from './shape.ts';
import { Training, type Network } from './training.ts';
import { readOnce, TOKENS_AT_ONCE, Trunk, type Forward } from './trunk.ts';
import { remembered } from './vector-store.ts';

export async function create(context: ModelContext<SplitSettings>): Promise<Model> {
  const { settings, styles, corpus, random, resources, saved } = context;
  const groups = corpus ? trainingGroups(corpus) : [];
  const { config, tokeniser, read } = await loadPretrained(
    settings.encoder,
    resources,
    context,
    (config) => {
      const { refusal } = checkFit(settings, config);
      if (refusal) throw new InputError(refusal.text);
    },
  );
  let pairs: Pairs | undefined;
  const pairsOf = async (watch?: Watch): Promise<Pairs> =>
    (pairs ??= await Pairs.of(groups, tokeniser, settings, watch));
  // A saved run may be open only to encode, and then its corpus need not be tokenised.
  const words = saved ? [] : (await pairsOf(context)).words(mostTrainedWords(config));

  // A damaged file can come to light in any part, and must not strand the earlier ones.
  const parts: { dispose(): void }[] = [];
  const dispose = (): void => parts.forEach((part) => part.dispose());
  try {
    const weights = saved?.weights ?? null;
    const encoder = new Encoder(config, read, depthOf(settings, config), { saved: weights, words });
    parts.push(encoder);
    if (saved && saved.counters.frozenChecksum !== encoder.checksum) {
      throw new InputError(
        `${settings.encoder} is not the model that this run was trained on: its weights differ.`,
      );
    }
    const head = buildHead(settings, config, random, weights);
    parts.push(head.parameters);
    const discriminator = buildDiscriminator(settings, head.widths, styles.length, random, weights);
    parts.push(discriminator.parameters);
    const network = { encoder, head, discriminator };
    const training = new Training(network, settings, styles.length, random);
    parts.push(training);
    if (saved) training.load(saved);
    const epochSteps = stepsAnEpoch(settings, groups.length);
    const phasesOf = (step: number): Phase[] => phasesAt(step, settings, epochSteps);
    return { ...assemble(context, network, training, tokeniser, pairsOf), phasesOf, dispose };
  } catch (error) {
    dispose();
    throw error;
  }
}

function assemble(
  { settings, styles, resources }: ModelContext<SplitSettings>,
  { encoder, head, discriminator }: Network,
  training: Training,
  tokeniser: Tokeniser,
  pairsOf: (watch?: Watch) => Promise<Pairs>,
): Omit<Model, 'phasesOf' | 'dispose'> {
  const trunk = new Trunk(encoder, resources.vectors);
  let prepared: { step: number; batch: Batch; forward: Forward } | undefined;

  /** The vectors of all the texts, from a function that gives those of a few of like length. */
  async function encodeAll(
    texts: readonly string[],
    size: number,
    encodeFew: (sentences: Tokens[]) => Promise<Float32Array>,
    { onProgress, signal }: Watch = {},
  ): Promise<Vectors> {
    const sentences = texts.map((text) => tokeniser.encode(text));
    const lengths = sentences.map((tokens) => tokens.length);
    const vectors = emptyVectors(texts.length, size);
    let done = 0;
    for (const rows of groupsOfLikeLength(lengths, TOKENS_AT_ONCE)) {
      const values = await encodeFew(rows.map((row) => sentences[row]));
      rows.forEach((row, i) => rowOf(vectors, row).set(values.subarray(i * size, (i + 1) * size)));
      onProgress?.({
        task: 'Encoding sentences',
        done: (done += rows.length),
        total: texts.length,
      });
      if (done < texts.length) await yieldToEvents();
      signal?.throwIfAborted();
    }
    return vectors;
  }

  return {
    async prepareStep(step, watch) {
      if (prepared?.step === step) return;
      const pairs = await pairsOf(watch);
      const bundles = pairs.bundlesAt(step);
      const forward = await trunk.forTraining(bundles, pairs.groups, watch);
      prepared = { step, batch: bundles.flat(), forward };
    },

    train(phase, step) {
      if (prepared?.step !== step) throw new Error(`Step ${step} was not prepared.`);
      training.take(phase as Phase, step, prepared.batch, prepared.forward);
    },

    readLosses: () => training.losses.read(),

    async encode(texts, watch) {
      const [styleWidth, contentWidth] = head.widths;
      const encodeFew = async (sentences: Tokens[]): Promise<Float32Array> => {
        const forward = await trunk.forEncoding(sentences);
        return readOnce(() => {
          const { style, content } = head.split(forward());
          return tf.concat([style, content], 1);
        });
      };
      const both = await encodeAll(texts, styleWidth + contentWidth, encodeFew, watch);
      return {
        style: columns(both, 0, styleWidth),
        content: columns(both, styleWidth, contentWidth),
      };
    },

    async encodeFrozen(texts, watch) {
      // Training has changed the layers at hand, so the whole encoder is read afresh.
      const { config, read } = await loadPretrained(settings.encoder, resources, watch);
      const stages = 1 + config.layers;
      const whole = new Encoder(config, read, { frozen: stages, stages });
      try {
        const [rows, size] = [texts.length, config.width];
        const wanted = {
          about: texts.map((text) => tokeniser.encode(text).join()),
          size: 4 * rows * size,
        };
        const buffer = await remembered(resources.vectors, whole, wanted, async () => {
          const { data } = await encodeAll(
            texts,
            size,
            (few) => readOnce(() => whole.pooled(few)),
            watch,
          );
          return new Uint8Array(Float32Array.from(data).buffer);
        });
        return { rows, size, data: new Float32Array(buffer) };
      } finally {
        whole.dispose();
      }
    },

    async adversaryGuesses({ rows, size, data }) {
      if (rows === 0) return new Int32Array();
      const logits = await readOnce(() => discriminator.ofContent(tf.tensor2d(data, [rows, size])));
      return Int32Array.from({ length: rows }, (_, row) => {
        const own = logits.subarray(row * styles.length, (row + 1) * styles.length);
        return own.indexOf(Math.max(...own));
      });
    },

    unknownWords: (text) => [...new Set(tokenise(text))].filter((word) => !tokeniser.knows(word)),

    async save() {
      const [{ optimiser, counters }, ...weights] = await Promise.all([
        training.save(),
        encoder.save(),
        head.parameters.save(),
        discriminator.parameters.save(),
      ]);
      return {
        weights: Object.assign({}, ...weights) as NamedArrays,
        optimiser,
        vocabulary: [],
        counters: { ...counters, frozenChecksum: encoder.checksum },
      };
    },
  };
}

function columns(vectors: Vectors, start: number, size: number): Vectors {
  const part = emptyVectors(vectors.rows, size);
  for (let row = 0; row < part.rows; row++) {
    rowOf(part, row).set(rowOf(vectors, row).subarray(start, start + size));
  }
  return part;
}
