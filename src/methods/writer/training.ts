/** The writer's two stages: adapters and heads learn to write and to split, and then the critics. */
import * as tf from '@tensorflow/tfjs';
import { Adam } from '../../compute/adam.ts';
import { embedding, targetLogProb } from '../../compute/ops/index.ts';
import { partnerOf, rowsOf, type Example } from '../../models/batch.ts';
import { ints, tabulate } from '../../models/layers.ts';
import { contrastLoss, distanceLoss, type Losses } from '../../models/losses.ts';
import type { ModelContext } from '../../models/model.ts';
import type { Parameters } from '../../models/parameters.ts';
import {
  attending,
  leant,
  ownersOf,
  START,
  type Prompt,
} from '../../models/pretrained/t5/network.ts';
import { classifyingCritic, CriticTraining } from '../../models/recurrent/adversarial.ts';
import { trainingItems } from '../../models/recurrent/examples.ts';
import type { Critic } from '../../models/recurrent/network.ts';
import { wordingLoss, type WordingLoss } from '../../models/wording.ts';
import { range } from '../../support/arrays.ts';
import { Random } from '../../support/random.ts';
import { tokenise } from '../../text/tokenise.ts';
import { COMMON_IDS, Vocabulary, type Ids } from '../../text/vocabulary.ts';
import type { Lexicon } from './lexicon.ts';
import type { Network, Source } from './network.ts';
import type { WriterSettings } from './settings.ts';

const WARM_UP_STEPS = 15;
/** An adapter's second factor starts at zero, and learns this much faster (Hayou et al. 2024). */
const UP_RATE = 4;
const CRITIC_RATE = 1e-2;
const CRITIC_SIZE = 64;
/** How far a whole style's vector moves toward each batch's mean. */
const MOMENTUM = 0.2;
/** The share of rows with a word behind a placeholder, so that the model learns to carry one over. */
const HELD_SHARE = 0.12;
/** The share of rows that are steered by their target's own vector, and not by its whole style's. */
const OWN_STYLE_SHARE = 0.5;
/** Drowns the fine detail in which a partner's content could hide. */
const OWN_STYLE_NOISE = 0.3;
const WORDING_WEIGHT = 0.5;

type Row = Example & { text: string };

export class WriterTraining extends CriticTraining<Row> {
  readonly discriminator: Required<Critic>;
  readonly #motivator: Critic;
  readonly #wording: WordingLoss;
  readonly #commonWords: Vocabulary;
  readonly #settings: WriterSettings;
  readonly #random: Random;
  readonly #network: Network;
  readonly #lexicon: Lexicon;
  /** Each piece's row in the output layer. */
  readonly #outputRows: Map<number, number>;
  readonly #outputLayer: tf.Tensor;

  constructor(
    { settings, styles, corpus, random }: ModelContext<WriterSettings>,
    network: Network,
    lexicon: Lexicon,
    [parameters, critics]: Parameters[],
  ) {
    const { styleSize, contentSize, clip, maxLength } = settings;
    const examples = corpus ? lexicon.examplesOf(corpus, maxLength) : [];
    // A sentence is paired with the next of its group, which among four styles would leave directions out.
    const partners = new Random(settings.seed, 'partners');
    const items = trainingItems(styles.length > 3 ? partners.shuffle(examples) : examples, true);
    const widths = [contentSize, CRITIC_SIZE, styles.length];
    const discriminator = classifyingCritic(critics, 'discriminator', widths);
    const motivator = classifyingCritic(critics, 'motivator', [styleSize, styles.length]);
    const wording = wordingLoss(parameters, styleSize);
    const rateOf = (name: string): number => (name.endsWith('.up') ? UP_RATE : 1);
    const adam = new Adam(parameters.variables, { beta2: 0.98, clip, rateOf });
    // With no padding there is nothing to gain from like lengths, and mixed batches cost alike.
    super(adam, critics, settings, items, () => 0);
    this.discriminator = discriminator;
    this.#motivator = motivator;
    this.#wording = wording;
    const texts = items.flat().map(({ text }) => text);
    this.#commonWords = Vocabulary.fromTexts(texts, COMMON_IDS);
    this.#settings = settings;
    this.#random = random;
    this.#network = network;
    this.#lexicon = lexicon;
    const pieces = [...lexicon.pieces, ...lexicon.speller.placeholders];
    this.#outputRows = new Map(pieces.map((piece, row) => [piece, row]));
    this.#outputLayer = tf.keep(network.t5.outputLayer(pieces));
  }

  trainEncoder(step: number): void {
    const { learningRate, steps, adversaryWeight, motivatorWeight, pairWeight } = this.#settings;
    const items = this.#withinBudget(this.batches.next());
    const [rows, paired] = [rowsOf(items), items[0].length === 2];
    const { styleVectors } = this.#network;
    const styleCount = styleVectors.shape[0];
    const tasks = rows.map((row, i) => {
      const crosses = paired && this.#random.uniform() < this.#settings.partnerShare;
      const to = crosses ? partnerOf(i, rows.length) : i;
      const own = paired && this.#random.uniform() < OWN_STYLE_SHARE;
      const wanted = own ? styleCount + to : rows[to].style;
      return { ...this.#taskOf(row, rows[to]), wanted, noisy: own && crosses };
    });
    const styles = (this.styles = rows.map(({ style }) => style));
    const idOf = this.#commonWords.numbering();
    const words = rows.map(({ text }) => tokenise(text).map(idOf));
    const rate =
      learningRate * Math.min((step + 1) / WARM_UP_STEPS, 1, (2 * (steps - step)) / steps);

    this.minimise('encoder', rate, (): Losses => {
      const { style, content, steered } = this.#network.read(tasks.map(({ source }) => source));
      this.keep({ style, content });
      const choices = ints(tasks.map((task) => task.wanted));
      const noise = tabulate(rows.length, style.shape[1]!, (row) =>
        tasks[row].noisy ? OWN_STYLE_NOISE * this.#random.normal() : 0,
      );
      const wanted = tf.add(embedding(tf.concat([styleVectors, style]), choices), noise);
      return {
        reconstruction: [1, this.#writingLoss(steered(wanted), tasks)],
        adversarial: [adversaryWeight, this.discriminator.leak(content, styles)],
        motivation: [motivatorWeight, this.#motivator.error(style, styles)],
        ...(paired && {
          contrast: [pairWeight, contrastLoss(content)],
          distance: [pairWeight, distanceLoss(content)],
          wording: [WORDING_WEIGHT, this.#wording(style, words, range(rows.length))],
        }),
        ...this.ownTerms({ style, content }, styles),
      };
    });
  }

  trainCritics(): void {
    this.stepCritics(CRITIC_RATE, this.discriminator, this.#motivator);
    const [{ style }, styles, { styleVectors }] = [this.kept!, this.styles, this.#network];
    tf.tidy(() => {
      const shares = tabulate(styleVectors.shape[0], styles.length, (own, row) =>
        styles[row] === own ? MOMENTUM / styles.filter((other) => other === own).length : 0,
      );
      const offsets = tf.sub(style!, embedding(styleVectors, ints(styles)));
      styleVectors.assign(tf.add(styleVectors, tf.matMul(shares, offsets)));
    });
  }

  override dispose(): void {
    super.dispose();
    this.#outputLayer.dispose();
  }

  /** A step's memory grows with its pieces, so a batch of long sentences is cut short. */
  #withinBudget(items: Row[][]): Row[][] {
    let pieces = 0;
    return items.filter((item, i) => {
      for (const { ids } of item) pieces += ids.length;
      return i < 2 || pieces <= this.#settings.batchTokens;
    });
  }

  #taskOf(from: Row, to: Row): { source: Source; target: Ids } {
    const lexicon = this.#lexicon;
    const [source, target] = [from, to].map(({ text }) => lexicon.tokensOf(text));
    const shared = source.filter(
      ({ surface, word }) => /\p{L}/u.test(word) && target.some((own) => own.surface === surface),
    );
    // The longest words are the likeliest to be names.
    const likeNames = shared.toSorted((a, b) => b.surface.length - a.surface.length).slice(0, 4);
    const held =
      this.#random.uniform() < HELD_SHARE
        ? this.#random.sample(likeNames, 1 + this.#random.below(2))
        : [];
    return { source: lexicon.sourceOf(source, held), target: lexicon.speller.read(target, held) };
  }

  /** The mean over pieces of the negative log-probability, with the true pieces as inputs. */
  #writingLoss(prompt: Prompt, tasks: { source: Source; target: Ids }[]): tf.Scalar {
    const { t5 } = this.#network;
    const targets = tasks.map(({ target }) => target);
    const inputs = targets.flatMap((ids) => [START, ...ids.slice(0, -1)]);
    const sources = tasks.map(({ source }) => source.seen);
    const source = { memories: t5.remember(prompt.states), layout: attending(targets, sources) };
    const owners = ownersOf(targets);
    const written = leant(t5.decode(inputs, attending(targets), source), prompt, owners);
    const rows = targets.flat().map((piece) => this.#outputRows.get(piece) ?? -1);
    const noBias = tf.zeros([this.#outputLayer.shape[0]]);
    const logProbs = targetLogProb(written, this.#outputLayer, noBias, ints(rows));
    return tf.mul(tf.sum(logProbs), -1 / rows.length);
  }
}
