/** Loads T5 and puts the writer together. */
import * as tf from '@tensorflow/tfjs';
import type { Encoded, Model, ModelContext } from '../../models/model.ts';
import { Parameters } from '../../models/parameters.ts';
import { modelFiles, type ModelFiles } from '../../models/pretrained/files.ts';
import { loadT5Config, type T5Config } from '../../models/pretrained/t5/config.ts';
import { loadTokeniser } from '../../models/pretrained/tokeniser.ts';
import { openWeights } from '../../models/pretrained/weights.ts';
import {
  encodeAll,
  likeliestClasses,
  readSpaces,
  readVectors,
  readWords,
} from '../../models/spaces.ts';
import { InputError } from '../../support/errors.ts';
import type { Ids } from '../../text/vocabulary.ts';
import { explainer } from './explainer.ts';
import { checkFit } from './fit.ts';
import { Lexicon, MAX_PIECES } from './lexicon.ts';
import { writerNetwork, type Network } from './network.ts';
import { rewriteAll } from './rewriter.ts';
import type { WriterSettings } from './settings.ts';
import { Speller } from './spelling.ts';
import { WriterTraining } from './training.ts';

const PIECE_BUDGET = 1024;

export async function create(context: ModelContext<WriterSettings>): Promise<Model> {
  const { settings, resources, random, saved } = context;
  // The small files come first, so that a refusal costs no download.
  const files = modelFiles(settings.baseModel, resources, context);
  const config = await loadT5Config(files);
  const { refusal } = checkFit(settings, config);
  if (refusal) throw new InputError(refusal.text);
  const tokeniser = await loadTokeniser(files, { ...config, maxTokens: MAX_PIECES });
  const lexicon = new Lexicon(context, new Speller(tokeniser, files.model));
  const parameters = [0, 1].map(() => new Parameters(random, saved?.weights));
  let t5: tf.Tensor[] = [];
  let training: WriterTraining | undefined;
  const dispose = (): void => {
    training?.dispose();
    tf.dispose(t5);
    for (const some of parameters) some.dispose();
  };
  try {
    const network = await loadNetwork(context, config, files, parameters[0]);
    t5 = network.t5.tensors;
    training = new WriterTraining(context, network, lexicon, parameters);
    if (saved) training.load(saved);
    return { ...modelOf(settings, network, lexicon, training, parameters), dispose };
  } catch (error) {
    dispose();
    throw error;
  }
}

/** Apart, so that no closure of the model's holds on to the weight file. */
async function loadNetwork(
  { settings, styles }: ModelContext<WriterSettings>,
  config: T5Config,
  files: ModelFiles,
  parameters: Parameters,
): Promise<Network> {
  const read = await openWeights(files);
  let network!: Network;
  tf.tidy(
    () =>
      (network = writerNetwork(settings, { config, read }, styles.length, parameters)).t5.tensors,
  );
  return network;
}

function modelOf(
  settings: WriterSettings,
  network: Network,
  lexicon: Lexicon,
  training: WriterTraining,
  parameters: Parameters[],
): Omit<Model, 'dispose'> {
  const encode: Model['encode'] = (texts, watch) => {
    const sources = new Map(
      texts.map((text) => {
        const { whole, seen } = lexicon.sourceOf(lexicon.tokensOf(text).slice(0, MAX_PIECES));
        const source = { whole: whole.slice(0, MAX_PIECES), seen: seen.slice(0, MAX_PIECES) };
        return [source.whole, source];
      }),
    );
    const read = (sentences: Ids[]): Promise<Encoded> =>
      readSpaces(() => network.read(sentences.map((ids) => sources.get(ids as number[])!)));
    const sizes = { style: settings.styleSize, content: settings.contentSize };
    return encodeAll({ sizes, tokenBudget: PIECE_BUDGET, read }, [...sources.keys()], watch);
  };
  const styleVectors = (): ReturnType<typeof readVectors> =>
    readVectors(() => tf.clone(network.styleVectors));
  const rewriter = { network, lexicon, settings, encode, styleVectors };

  return {
    phasesOf: () => ['encoder', 'critics'],
    train: (phase, step) =>
      phase === 'encoder' ? training.trainEncoder(step) : training.trainCritics(),
    addLosses: (own) => void (training.ownLosses = own),
    readLosses: () => training.log.read(),
    encode,
    attended: (texts) =>
      readWords(() => {
        const seen = texts.map((text) =>
          lexicon.sourceOf(lexicon.tokensOf(text).slice(0, MAX_PIECES)).seen.slice(0, MAX_PIECES),
        );
        return { states: network.t5.encode(seen), lengths: seen.map(({ length }) => length) };
      }),
    sentencesUsed: async () => training.sentencesUsed,
    adversaryGuesses: (content) => likeliestClasses(training.discriminator.classify, content),
    generator: {
      beam: settings.beam,
      styleVectors,
      decode: (texts, styles, beam) => rewriteAll(rewriter, texts, styles, beam),
      explain: explainer(rewriter),
    },
    unknownWords: (text) =>
      lexicon
        .tokensOf(text)
        .flatMap(({ surface }) => (lexicon.speller.canSpell(surface) ? [] : surface)),
    async save() {
      const known = lexicon.save();
      const [{ optimiser, counters }, ...weights] = await Promise.all([
        training.save(),
        ...parameters.map((some) => some.save()),
      ]);
      return {
        weights: Object.assign({}, ...weights, known.weights),
        optimiser,
        vocabulary: known.vocabulary,
        counters: { ...counters, ...known.counters },
      };
    },
  };
}
