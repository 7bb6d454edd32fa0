/**
 * The split encoder (Dave 2021): a pretrained BERT or XLNet, the mean of its last states, and a
 * linear layer whose first part is style and whose rest is content. It learns from pairs.
 */
import * as tf from '@tensorflow/tfjs';
import { groupsOfLikeLength } from '../../text/batches.ts';
import { tokenise } from '../../text/tokenise.ts';
import type { NamedArrays } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import type { Watch } from '../../support/progress.ts';
import { emptyVectors, rowOf, type Vectors } from '../../support/vectors.ts';
import { yieldToEvents } from '../../support/yield.ts';
import type { Method, MethodContext, MethodFactory } from '../method.ts';
import { Encoder } from '../pretrained/encoder.ts';
import { loadPretrained } from '../pretrained/load.ts';
import type { Tokeniser, Tokens } from '../pretrained/tokeniser.ts';
import { checkFit } from './fit.ts';
import { buildDiscriminator, buildHead } from './head.ts';
import { Pairs, trainingGroups, type Batch } from './pairs.ts';
import { phasesAt, type Phase } from './schedule.ts';
import { depthOf } from './shape.ts';
import { Training, type Network } from './training.ts';
import { readOnce, TOKENS_AT_ONCE, Trunk, type Forward } from './trunk.ts';

export const createSplitEncoder: MethodFactory = async (context) => {
  const { settings, styles, corpus, random, resources, saved } = context;
  const groups = corpus && trainingGroups(corpus);
  const { config, tokeniser, read } = await loadPretrained(
    settings.encoder,
    resources,
    context,
    (config) => {
      const { refusal } = checkFit(settings, config);
      if (refusal) throw new InputError(refusal.text);
    },
  );
  const pairs = groups && (await Pairs.of(groups, tokeniser, settings, context));

  const weights = saved?.weights ?? null;
  const head = buildHead(settings, config, random, weights);
  const discriminator = buildDiscriminator(settings, head.widths, styles.length, random, weights);
  const encoder = new Encoder(config, read, depthOf(settings, config), weights);
  const method = assemble(context, { encoder, head, discriminator }, tokeniser, pairs);
  if (saved && saved.counters.frozenChecksum !== encoder.checksum) {
    method.dispose();
    throw new InputError(
      `${settings.encoder} is not the model that this run was trained on: its weights differ.`,
    );
  }
  return method;
};

function assemble(
  { settings, styles, random, resources, saved }: MethodContext,
  network: Network,
  tokeniser: Tokeniser,
  pairs: Pairs | null,
): Method {
  const { encoder, head, discriminator } = network;
  const trunk = new Trunk(encoder, resources.vectors);
  const training = new Training(network, settings, styles.length, random);
  if (saved) training.load(saved);
  const epochSteps = settings.epochSteps || (pairs?.batchesPerEpoch ?? 1);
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
    phasesOf: (step) => phasesAt(step, settings, epochSteps),

    async prepareStep(step, watch) {
      if (!pairs || prepared?.step === step) return;
      const batch = pairs.batchAt(step);
      prepared = { step, batch, forward: await trunk.forTraining(batch, pairs.groups, watch) };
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
        return await encodeAll(
          texts,
          config.width,
          (few) => readOnce(() => whole.pooled(few)),
          watch,
        );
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

    dispose() {
      for (const part of [training, encoder, head.parameters, discriminator.parameters]) {
        part.dispose();
      }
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
