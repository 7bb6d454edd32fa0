/**
 * Attentive ADNet: ADNet's encoder, generator, discriminator and motivator, but with a content
 * vector for each word, a generator that can copy, and losses that learn from pairs.
 */
import * as tf from '@tensorflow/tfjs';
import { range } from '../../support/arrays.ts';
import type { Random } from '../../support/random.ts';
import { withGaps } from '../../text/style-words.ts';
import type { Ids } from '../../text/vocabulary.ts';
import { partnerOf, type Batch } from '../../models/batch.ts';
import { dense, gruLayer, pool } from '../../models/layers.ts';
import { contrastLoss, distanceLoss, type Losses } from '../../models/losses.ts';
import type { Model, ModelContext } from '../../models/model.ts';
import { adnetCritic } from '../../models/recurrent/adversarial.ts';
import { recurrentModel } from '../../models/recurrent/model.ts';
import type { Blueprint, Network } from '../../models/recurrent/network.ts';
import { wordingLoss } from '../../models/wording.ts';
import { copyingGenerator, type Memory } from './generator.ts';
import type { AttentiveSettings } from './settings.ts';
import { focusLoss, styleReader, stylesToWrite, type Reading } from './style.ts';

const CONTRAST_WEIGHT = 0.3;
const WORDING_WEIGHT = 0.5;

export const create = (context: ModelContext<AttentiveSettings>): Promise<Model> =>
  recurrentModel(context, attentiveAdnet, {
    hiddenShare: context.settings.hiddenShare,
    subwords: context.settings.subwords,
    attended: context.settings.contentSize,
  });

export function attentiveAdnet(blueprint: Blueprint<AttentiveSettings>): Network {
  const { settings, parameters, words, random } = blueprint;
  const { embeddingSize, hiddenSize, contentSize, styleSize, pairWeight } = settings;

  const forwardGru = gruLayer(parameters, 'encoder.forward', [embeddingSize, hiddenSize / 2]);
  const backwardGru = gruLayer(parameters, 'encoder.backward', [embeddingSize, hiddenSize / 2]);
  const contentHead = dense(parameters, 'encoder.content', [hiddenSize, contentSize], 'tanh');
  const styleHead = styleReader(blueprint);
  const generator = copyingGenerator(blueprint);
  const discriminator = adnetCritic(blueprint, 'discriminator', contentSize);
  const motivator = adnetCritic(blueprint, 'motivator', styleSize);
  const wording = settings.styleOfWords && wordingLoss(parameters, styleSize);

  function read(sentences: Ids[], training: boolean): Reading {
    const embedded = words.read(sentences, training);
    const { vectors, lengthTensor } = embedded;
    const forward = forwardGru(vectors, lengthTensor);
    const backward = backwardGru(vectors, lengthTensor, { reverse: true });
    return { ...embedded, forward, backward };
  }

  function encode(sentences: Ids[], training = false): Memory & { style: tf.Tensor } {
    const whole = read(sentences, training);
    const style = styleHead(whole); // [batch, style]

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
    keepPull: settings.keepPull,
    consensus: settings.consensus,
    attended(sentences) {
      const { values, sources } = encode(sentences);
      // END is read too.
      return { states: values, lengths: sources.map(({ length }) => length + 1) };
    },
    encode,
    objective(batch) {
      const { styles } = batch;
      const sentences = withUnknowns(batch, settings.unknownShare, words.vocabulary.size, random);
      const encoded = encode(sentences, true);
      const { style, content } = encoded;
      const wanted = chooseTargets(batch, settings.partnerShare, random);
      const given = stylesToWrite(style, styles, wanted, settings.ownStyleShare, random);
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
        if (wording) losses.wording = [WORDING_WEIGHT, wording(given, sentences, wanted)];
      }
      return { spaces: { style, content }, losses };
    },
    write: (sentences, styles, beam) => generator.write(encode(sentences), styles, beam),
  };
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

/** Gives some of the words that partners share the ids of rare words, which can only be copied. */
function withUnknowns(
  { sentences, paired }: Batch,
  share: number,
  firstRare: number,
  random: Random,
): Ids[] {
  if (share === 0 || !paired) return sentences;
  const half = sentences.length / 2;
  const hidden = range(half).map((row) => {
    const shared = sentences[row].filter((id) => sentences[row + half].includes(id));
    return new Set(shared.filter(() => random.uniform() < share));
  });
  const lastId = sentences.reduce((most, ids) => Math.max(most, ...ids), firstRare);
  return sentences.map((ids, row) =>
    ids.map((id) => (hidden[row % half].has(id) ? lastId + id : id)),
  );
}
