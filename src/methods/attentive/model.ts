/**
 * Attentive ADNet: ADNet's encoder, generator, discriminator and motivator, but with a content
 * vector for each word, a generator that can copy, and losses that learn from pairs.
 */
import * as tf from '@tensorflow/tfjs';
import { unitLength } from '../../compute/ops/index.ts';
import { groupBy, range } from '../../support/arrays.ts';
import type { Random } from '../../support/random.ts';
import { withGaps } from '../../text/style-words.ts';
import type { Ids } from '../../text/vocabulary.ts';
import { partnerOf, type Batch } from '../../models/batch.ts';
import { dense, gruLayer, pool, tabulate } from '../../models/layers.ts';
import { contrastLoss, distanceLoss, type Losses } from '../../models/losses.ts';
import type { Model, ModelContext } from '../../models/model.ts';
import { adnetCritic } from '../../models/recurrent/adversarial.ts';
import { recurrentModel } from '../../models/recurrent/model.ts';
import type { Blueprint, Network } from '../../models/recurrent/network.ts';
import type { Embedded } from '../../models/recurrent/words.ts';
import { copyingGenerator, type Memory } from './generator.ts';
import type { AttentiveSettings } from './settings.ts';

/** The generator is given the mean style of this many sentences, which leaves no room for content. */
const STYLE_SAMPLE = 10;
const CONTRAST_WEIGHT = 0.3;

interface Reading extends Embedded {
  forward: tf.Tensor; // [batch, time, hidden / 2]
  backward: tf.Tensor;
}

export const create = (context: ModelContext<AttentiveSettings>): Promise<Model> =>
  recurrentModel(context, attentiveAdnet, {
    hiddenShare: context.settings.hiddenShare,
    attended: context.settings.contentSize,
  });

export function attentiveAdnet(blueprint: Blueprint<AttentiveSettings>): Network {
  const { settings, parameters, words, random } = blueprint;
  const { embeddingSize, hiddenSize, contentSize, styleSize, pairWeight } = settings;

  const forwardGru = gruLayer(parameters, 'encoder.forward', [embeddingSize, hiddenSize / 2]);
  const backwardGru = gruLayer(parameters, 'encoder.backward', [embeddingSize, hiddenSize / 2]);
  const contentHead = dense(parameters, 'encoder.content', [hiddenSize, contentSize], 'tanh');
  const styleHead = dense(parameters, 'encoder.style', [hiddenSize, styleSize], 'tanh');
  const generator = copyingGenerator(blueprint);
  const discriminator = adnetCritic(blueprint, 'discriminator', contentSize);
  const motivator = adnetCritic(blueprint, 'motivator', styleSize);

  function read(sentences: Ids[], training: boolean): Reading {
    const embedded = words.read(sentences, training);
    const { vectors, lengthTensor } = embedded;
    const forward = forwardGru(vectors, lengthTensor);
    const backward = backwardGru(vectors, lengthTensor, { reverse: true });
    return { ...embedded, forward, backward };
  }

  function encode(sentences: Ids[], training = false): Memory & { style: tf.Tensor } {
    const whole = read(sentences, training);
    const ends = [
      pool(whole.forward, whole.lengths, 'last'),
      pool(whole.backward, whole.lengths, 'first'),
    ];
    const style = styleHead(tf.concat(ends, 1)); // [batch, style]

    // Without pairs the generator would only ever copy, so the content path reads with gaps.
    const hiding = settings.hiddenShare > 0;
    const sources = hiding
      ? sentences.map((ids) => withGaps(ids, (id) => words.styleWords[id] === 1))
      : sentences;
    const { vectors, forward, backward, lengths, lengthTensor } = hiding
      ? read(sources, training)
      : whole;
    const tokenContents = contentHead(tf.concat([forward, backward], 2));
    const content = pool(tokenContents, lengths, 'mean'); // [batch, content]
    const values = settings.seesWords ? tf.concat([tokenContents, vectors], 2) : tokenContents;
    return { style, content, tokenContents, values, sources, lengths: lengthTensor };
  }

  return {
    sizes: { style: styleSize, content: contentSize },
    likesPairs: true,
    critics: { discriminator, motivator, steps: settings.criticSteps },
    stylePull: settings.stylePull,
    attended(sentences) {
      const { values, sources } = encode(sentences);
      // END is read too.
      return { states: values, lengths: sources.map(({ length }) => length + 1) };
    },
    encode,
    objective(batch) {
      const { sentences, styles } = batch;
      const encoded = encode(sentences, true);
      const { style, content } = encoded;
      const wanted = chooseTargets(batch, settings.partnerShare, random);
      const given = tf.matMul(styleSamples(styles, wanted, random), style);
      const targets = wanted.map((row) => sentences[row]);
      const losses: Losses = {
        reconstruction: [1, generator.reconstructionLoss(encoded, given, targets)],
        adversarial: [settings.adversaryWeight, discriminator.leak(content, styles)],
        motivation: [settings.motivatorWeight, motivator.error(style, styles)],
        focus: [settings.motivatorWeight, focusLoss(style, styles)],
      };
      if (batch.paired) {
        losses.contrast = [pairWeight * CONTRAST_WEIGHT, contrastLoss(content)];
        losses.distance = [pairWeight, distanceLoss(content)];
      }
      return { spaces: { style, content }, losses };
    },
    write: (sentences, styles, beam) => generator.write(encode(sentences), styles, beam),
  };
}

/**
 * The motivator asks only that the style vector hold the style. This asks that it hold little else:
 * it is the share of a batch's variance that lies within styles, so shrinking gains nothing.
 */
export function focusLoss(style: tf.Tensor, styles: number[]): tf.Scalar {
  const rows = styles.length;
  const members = groupBy(styles, (own) => own);
  const lessBatchMean = tabulate(rows, rows, (i, j) => Number(i === j) - 1 / rows);
  const lessStyleMean = tabulate(
    rows,
    rows,
    (i, j) => Number(i === j) - Number(styles[i] === styles[j]) / members.get(styles[i])!.length,
  );
  const scaled = unitLength(tf.reshape(tf.matMul(lessBatchMean, style), [1, -1]));
  return tf.sum(tf.square(tf.matMul(lessStyleMean, tf.reshape(scaled, style.shape))));
}

/** For each row, the row that must be written from its content: its partner, or itself. */
function chooseTargets(
  { sentences, paired }: Batch,
  partnerShare: number,
  random: Random,
): number[] {
  const rows = sentences.length;
  return range(rows).map((row) =>
    paired && random.uniform() < partnerShare ? partnerOf(row, rows) : row,
  );
}

/** [batch, batch]: each row averages a random few of the rows that have its target's style. */
function styleSamples(styles: number[], targets: number[], random: Random): tf.Tensor {
  const rows = styles.length;
  const rowsOfStyle = groupBy(range(rows), (row) => styles[row]);
  const shares = new Float32Array(rows * rows);
  targets.forEach((target, row) => {
    const sample = random.sample(rowsOfStyle.get(styles[target])!, STYLE_SAMPLE);
    for (const other of sample) shares[row * rows + other] = 1 / sample.length;
  });
  return tf.tensor2d(shares, [rows, rows]);
}
