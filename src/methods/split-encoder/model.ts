/** Makes a `Model` of the split encoder: its download, its pairs, its vectors and its saved state. */
import { batchOf, type Batch } from '../../models/batch.ts';
import type { Model, ModelContext } from '../../models/model.ts';
import { Parameters } from '../../models/parameters.ts';
import { Encoder } from '../../models/pretrained/encoder.ts';
import { loadPretrained } from '../../models/pretrained/load.ts';
import type { Tokens } from '../../models/pretrained/tokeniser.ts';
import {
  encodeAll,
  likeliestClasses,
  readSpaces,
  type Reader,
  type Spaces,
} from '../../models/spaces.ts';
import { InputError } from '../../support/errors.ts';
import { yieldToEvents, type Watch } from '../../support/progress.ts';
import type { Vectors } from '../../support/vectors.ts';
import { tokenise } from '../../text/tokenise.ts';
import { mostTrainedWords, requireFit } from './fit.ts';
import { buildNetwork, type Network } from './network.ts';
import { Pairs, trainingGroups } from './pairs.ts';
import { stepsAnEpoch, type SplitSettings } from './settings.ts';
import { depthOf } from './shape.ts';
import { FineTuning, firstSettlingStep, phasesAt, type Phase } from './training.ts';
import { TOKENS_AT_ONCE, Trunk, type Forward } from './trunk.ts';
import { remembered } from './vector-store.ts';

export async function create(context: ModelContext<SplitSettings>): Promise<Model> {
  const { settings, corpus, resources, saved } = context;
  const groups = corpus ? trainingGroups(corpus) : [];
  const { tokeniser, ...pretrained } = await loadPretrained(
    settings.encoder,
    resources,
    context,
    (config) => requireFit(settings, config),
  );
  const { config } = pretrained;
  let pairs: Pairs | undefined;
  const pairsOf = async (watch?: Watch): Promise<Pairs> =>
    (pairs ??= await Pairs.of(groups, tokeniser, settings, watch));
  // A saved run may be open only to encode, and then its corpus need not be tokenised.
  const words = saved ? [] : (await pairsOf(context)).words(mostTrainedWords(config));

  const encoder = new Encoder(pretrained, depthOf(settings, config), {
    saved: saved?.weights,
    words,
  });
  const { network, training, dispose } = buildOn(encoder, context);
  const trunk = new Trunk(encoder, resources.vectors);
  const settled = Trunk.settled(encoder);
  const epochSteps = stepsAnEpoch(settings, groups.length);
  const tokensOf = (texts: readonly string[]): Tokens[] =>
    texts.map((text) => tokeniser.encode(text));
  let prepared: { step: number; batch: Batch; forward: Forward } | undefined;

  return {
    phasesOf: (step) => phasesAt(step, settings, epochSteps),
    async prepareStep(step, watch) {
      if (prepared?.step === step) return;
      const pairs = await pairsOf(watch);
      const settling = step - firstSettlingStep(settings);
      const many = settings.settlingPairs > 0 && settling >= 0;
      const bundles = many
        ? [pairs.manyAt(settling, settings.settlingPairs)]
        : pairs.bundlesAt(step);
      const forward = await (many ? settled : trunk).forTraining(bundles, pairs.groups, watch);
      prepared = { step, batch: batchOf(bundles.flat()), forward };
    },
    train(phase, step) {
      if (prepared?.step !== step) throw new Error(`Step ${step} was not prepared.`);
      training.train(phase as Phase, step, prepared.batch, prepared.forward);
    },
    addLosses: (own) => void (training.ownLosses = own),
    readLosses: () => training.log.read(),
    encode(texts, watch) {
      const reader = yieldingReader(network.sizes, async (few) => {
        const forward = await trunk.forEncoding(few);
        return readSpaces(() => network.split(forward()));
      });
      return encodeAll(reader, tokensOf(texts), watch);
    },
    sentencesUsed: async (watch) => (await pairsOf(watch)).groups.flat().length,
    encodeFrozen: (texts, watch) => encodeFrozen(context, tokensOf(texts), watch),
    adversaryGuesses: (content) => likeliestClasses(network.contentLogits, content),
    unknownWords: (text) => [...new Set(tokenise(text))].filter((word) => !tokeniser.knows(word)),
    async save() {
      const [{ optimiser, counters }, ...weights] = await Promise.all([
        training.save(),
        encoder.save(),
        network.head.save(),
        network.discriminator.save(),
      ]);
      return {
        weights: Object.assign({}, ...weights),
        optimiser,
        vocabulary: [],
        counters: { ...counters, frozenChecksum: encoder.checksum },
      };
    },
    dispose,
  };
}

/** Takes the encoder over. A damaged file can come to light in any part, and then all are freed. */
export function buildOn(
  encoder: Encoder,
  {
    settings,
    styles,
    random,
    saved,
  }: Pick<ModelContext<SplitSettings>, 'settings' | 'styles' | 'random' | 'saved'>,
): { network: Network; training: FineTuning; dispose(): void } {
  const head = new Parameters(random, saved?.weights);
  const discriminator = new Parameters(random, saved?.weights);
  let training: FineTuning | undefined;
  const dispose = (): void =>
    [training, encoder, head, discriminator].forEach((part) => part?.dispose());
  try {
    if (saved && saved.counters.frozenChecksum !== encoder.checksum) {
      throw new InputError(
        `${settings.encoder} is not the model that this run was trained on: its weights differ.`,
      );
    }
    const network = buildNetwork({ encoder, head, discriminator }, settings, styles.length);
    training = new FineTuning(network, settings, random);
    if (saved) training.load(saved);
    return { network, training, dispose };
  } catch (error) {
    dispose();
    throw error;
  }
}

/** Each read is slow, so messages, such as one that cancels, are let in between them. */
function yieldingReader(sizes: Spaces<number>, read: Reader['read']): Reader {
  let reads = 0;
  return {
    sizes,
    tokenBudget: TOKENS_AT_ONCE,
    async read(sentences) {
      if (reads++ > 0) await yieldToEvents();
      return read(sentences);
    },
  };
}

/** Training has changed the layers at hand, so the whole encoder is read afresh. */
async function encodeFrozen(
  { settings, resources }: ModelContext<SplitSettings>,
  sentences: Tokens[],
  watch?: Watch,
): Promise<Vectors> {
  const pretrained = await loadPretrained(settings.encoder, resources, watch);
  const stages = 1 + pretrained.config.layers;
  const whole = new Encoder(pretrained, { frozen: stages, stages });
  const [rows, size] = [sentences.length, pretrained.config.width];
  const reader = yieldingReader({ style: null, content: size }, (few) =>
    readSpaces(() => ({ style: null, content: whole.pooled(few) })),
  );
  try {
    const wanted = { subject: sentences.map((ids) => ids.join()), size: 4 * rows * size };
    const buffer = await remembered(resources.vectors, whole, wanted, async () => {
      const { content } = await encodeAll(reader, sentences, watch);
      return new Uint8Array(Float32Array.from(content.data).buffer);
    });
    return { rows, size, data: new Float32Array(buffer) };
  } finally {
    whole.dispose();
  }
}
