/** Makes a `Model` of a GRU network: its words, its training, its vectors and its saved state. */
import { range } from '../../support/arrays.ts';
import { Random } from '../../support/random.ts';
import { meanRow, stackRows, type Vectors } from '../../support/vectors.ts';
import type { Subwords } from '../../text/subwords.ts';
import { scan, tokenise } from '../../text/tokenise.ts';
import type { Ids } from '../../text/vocabulary.ts';
import type { Example } from '../batch.ts';
import type { Model, ModelContext } from '../model.ts';
import { Parameters, savedValues } from '../parameters.ts';
import {
  encodeAll,
  likeliestClasses,
  readSpaces,
  readVectors,
  readWords,
  type Reader,
} from '../spaces.ts';
import { TwoStages } from './adversarial.ts';
import { trainingItems } from './examples.ts';
import { explainer } from './explainer.ts';
import { prepareLexicon, STYLE_WORDS } from './lexicon.ts';
import type { Blueprint, Network } from './network.ts';
import { rewriteAll } from './rewriter.ts';
import type { GruSettings } from './settings.ts';
import { refusalOfSize } from './size.ts';
import { Words } from './words.ts';

const TOKEN_BUDGET = 2048;
/** Enough for all of a frame's sentences. */
const READS_AT_ONCE = 16;
/** A whole style's vector is the mean over this many of its training sentences. */
const STYLE_EXAMPLES = 256;
const STYLE_VECTORS = 'styles.vectors';

/** `hiddenShare` is the share of the text that `words.styleWords` marks. size.ts explains `attended`. */
export async function recurrentModel<Settings extends GruSettings>(
  context: ModelContext<Settings>,
  build: (blueprint: Blueprint<Settings>) => Network,
  { hiddenShare = 0, attended = 0, subwords = 'none' as Subwords } = {},
): Promise<Model> {
  const { settings, styles, random, saved } = context;
  const lexicon = await prepareLexicon(context, hiddenShare, subwords);
  const { vocabulary, cut, examples } = lexicon;
  const tooLarge = refusalOfSize(settings, lexicon, attended);
  // A saved run that is too large to train still encodes and rewrites.
  if (tooLarge && !saved) throw tooLarge;
  const parameters = new Parameters(random, saved?.weights);
  const criticParameters = new Parameters(random, saved?.weights);
  let network: Network;
  let training: TwoStages;
  const dispose = (): void =>
    [training, parameters, criticParameters].forEach((part) => part?.dispose());
  try {
    const words = new Words(lexicon, parameters, settings, random);
    const styleCount = styles.length;
    const blueprint = { settings, styleCount, words, parameters, criticParameters, random };
    network = build(blueprint);
    training = new TwoStages(network, blueprint, trainingItems(examples, network.likesPairs));
    if (saved) training.load(saved);
  } catch (error) {
    // A checkpoint is found not to fit only after some tensors have been made.
    dispose();
    throw error;
  }

  const reader: Reader = {
    sizes: network.sizes,
    tokenBudget: TOKEN_BUDGET,
    readsAtOnce: READS_AT_ONCE,
    read: (sentences) => readSpaces(() => network.encode(sentences)),
  };
  const { learnedStyles } = network;
  const measureStyles = learnedStyles
    ? () => readVectors(learnedStyles)
    : meanStyles(reader, examples, context);
  let measured: Promise<Vectors> | null = null;
  const styleVectors = (): Promise<Vectors> => (measured ??= measureStyles());
  const rewriter = { network, reader, vocabulary, cut, settings, styleVectors };
  const classify = network.critics?.discriminator.classify;
  const idsOf = (texts: readonly string[]): Ids[] => {
    const idOf = vocabulary.numbering();
    return texts.map((text) => tokenise(text).flatMap(cut).map(idOf));
  };

  return {
    phasesOf: () => training.phases,
    train(phase, step) {
      if (tooLarge) throw tooLarge;
      measured = null;
      training.train(phase, step);
    },
    addLosses: (own) => void (training.ownLosses = own),
    readLosses: () => training.log.read(),
    encode: (texts, watch) => encodeAll(reader, idsOf(texts), watch),
    attended: network.attended && ((texts) => readWords(() => network.attended!(idsOf(texts)))),
    sentencesUsed: async () => training.sentencesUsed,
    adversaryGuesses: classify && ((content) => likeliestClasses(classify, content)),
    generator: {
      beam: settings.beam,
      styleVectors,
      decode: (texts, vectors, beam) => rewriteAll(rewriter, texts, vectors, beam),
      explain: explainer(rewriter),
    },
    unknownWords: (text) =>
      scan(text)
        .filter(({ word }) => !vocabulary.has(cut(word)[0]))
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
    dispose,
  };
}

/** How to get the vector of each whole style from the weights as they then stand. */
function meanStyles(
  reader: Reader,
  examples: Example[],
  { settings, styles, corpus, saved }: ModelContext,
): () => Promise<Vectors> {
  const [rows, size] = [styles.length, reader.sizes.style!];
  if (!corpus && saved) {
    const data = savedValues(saved.weights, STYLE_VECTORS, [rows, size]);
    return () => Promise.resolve({ rows, size, data });
  }
  const random = new Random(settings.seed, 'style examples');
  const chosen = range(rows).map((style) => {
    const own = examples.filter((example) => example.style === style);
    return random.sample(own, STYLE_EXAMPLES).map(({ ids }) => ids);
  });
  return async () => {
    const encoded = await Promise.all(chosen.map((sentences) => encodeAll(reader, sentences)));
    const means = encoded.map(({ style }) => meanRow(style!));
    return stackRows(means, size);
  };
}
