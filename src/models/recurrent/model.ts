/** Makes a `Model` of a GRU network: its words, its training, its vectors and its saved state. */
import * as tf from '@tensorflow/tfjs';
import { range } from '../../support/arrays.ts';
import { Random } from '../../support/random.ts';
import { meanRow, rowOf, stackRows, type Vectors } from '../../support/vectors.ts';
import { scan, tokenise } from '../../text/tokenise.ts';
import type { Ids } from '../../text/vocabulary.ts';
import type { Model, ModelContext } from '../model.ts';
import { Parameters, savedValues } from '../parameters.ts';
import { prepareLexicon, STYLE_WORDS, type Lexicon } from './lexicon.ts';
import type { Blueprint, Network } from './network.ts';
import { encodeAll, readVectors } from './reader.ts';
import { rewriteAll } from './rewriter.ts';
import type { GruSettings } from './settings.ts';
import { Training, trainingItems } from './training.ts';
import { Words } from './words.ts';

/** A whole style's vector is the mean over this many of its training sentences. */
const STYLE_EXAMPLES = 256;
const STYLE_VECTORS = 'styles.vectors';

/** `hiddenShare` is the share of the text that `words.styleWords` marks. */
export async function recurrentModel<Settings extends GruSettings>(
  context: ModelContext<Settings>,
  build: (blueprint: Blueprint<Settings>) => Network,
  hiddenShare = 0,
): Promise<Model> {
  const { settings, styles, random, saved } = context;
  const lexicon = await prepareLexicon(context, hiddenShare);
  const { vocabulary, examples } = lexicon;
  const parameters = new Parameters(random, saved?.weights);
  const criticParameters = new Parameters(random, saved?.weights);
  const words = new Words(lexicon, parameters, settings, random);
  const blueprint = {
    settings,
    styleCount: styles.length,
    words,
    parameters,
    criticParameters,
    random,
  };
  const network = build(blueprint);
  const training = new Training(
    network,
    blueprint,
    trainingItems(examples, network.likesPairs),
    saved,
  );

  const measureStyles = styleMeasure(network, lexicon, context);
  let measured: Promise<Vectors> | null = null;
  const styleVectors = (): Promise<Vectors> => (measured ??= measureStyles());
  const classify = network.discriminator?.classify;

  return {
    phasesOf: () => training.phases,
    train(phase, step) {
      measured = null;
      training.train(phase, step);
    },
    readLosses: () => training.log.read(),
    encode(texts, watch) {
      const idOf = vocabulary.numbering();
      return encodeAll(
        network,
        texts.map((text) => tokenise(text).map(idOf)),
        watch,
      );
    },
    adversaryGuesses: classify && ((content) => likeliestStyles(classify, content)),
    generator: {
      beam: settings.beam,
      styleVectors,
      decode: (texts, vectors, beam) =>
        rewriteAll({ network, vocabulary, settings, styleVectors }, texts, vectors, beam),
    },
    unknownWords: (text) =>
      scan(text)
        .filter(({ word }) => !vocabulary.has(word))
        .map(({ surface }) => surface),
    async save() {
      const { rows, size, data } = await styleVectors();
      const weights = {
        ...(await parameters.save()),
        ...(await criticParameters.save()),
        [STYLE_WORDS]: { shape: [vocabulary.size], data: lexicon.styleWords.slice() },
        // Kept so that a run saved without its corpus can still rewrite.
        [STYLE_VECTORS]: { shape: [rows, size], data: data.slice() },
      };
      return { weights, vocabulary: vocabulary.spellings, ...(await training.save()) };
    },
    dispose() {
      training.dispose();
      parameters.dispose();
      criticParameters.dispose();
    },
  };
}

/** How to get the vector of each whole style from the weights as they then stand. */
function styleMeasure(
  network: Network,
  { examples }: Lexicon,
  { settings, styles, corpus, saved }: ModelContext,
): () => Promise<Vectors> {
  const { learnedStyles } = network;
  if (learnedStyles) return () => readVectors(learnedStyles());
  const [rows, size] = [styles.length, network.sizes.style!];
  if (!corpus && saved) {
    const data = savedValues(saved.weights, STYLE_VECTORS, [rows, size]);
    return () => Promise.resolve({ rows, size, data });
  }
  const random = new Random(settings.seed, 'style examples');
  const chosen = range(rows).map((style): Ids[] =>
    random
      .sample(
        examples.filter((example) => example.style === style),
        STYLE_EXAMPLES,
      )
      .map(({ ids }) => ids),
  );
  return async () => {
    const encoded = await Promise.all(chosen.map((sentences) => encodeAll(network, sentences)));
    return stackRows(
      encoded.map(({ style }) => meanRow(style!)),
      size,
    );
  };
}

async function likeliestStyles(
  classify: (vectors: tf.Tensor) => tf.Tensor,
  { rows, size, data }: Vectors,
): Promise<Int32Array> {
  const scores = await readVectors(tf.tidy(() => classify(tf.tensor2d(data, [rows, size]))));
  return Int32Array.from(range(rows), (row) => {
    const own = rowOf(scores, row);
    return own.indexOf(Math.max(...own));
  });
}
