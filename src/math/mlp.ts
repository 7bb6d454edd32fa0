/** The MLP probe: one hidden ReLU layer, trained by AdamW. It answers from its best epoch. */
import { chunked, range } from '../support/arrays.ts';
import { Random } from '../support/random.ts';
import { emptyVectors, selectRows, type Vectors } from '../support/vectors.ts';
import { likeliest, softmax, withOnes } from './classifier.ts';
import { transpose } from './matrix.ts';
import { Block, kernels, withBlocks } from './simd/blocks.ts';

const BATCH_SIZE = 64;
const WEIGHT_DECAY = 0.05;
const CHECKING_SHARE = 0.1;
/**
 * Partners are neighbours, so rows are shuffled in runs of this many. In a batch that holds both,
 * their shared content cancels out of the gradient, and a faint trace of style is found far sooner.
 */
const NEIGHBOURS = 4;

export interface MlpOptions {
  hiddenSize: number;
  learningRate: number;
  epochs: number;
  /** Epochs without a better score on the checking rows before it stops. */
  patience: number;
}

/** Weights as [inputs + 1, outputs]: the last row is the bias, and meets a column of ones. */
class Layer {
  readonly weights: Block;
  readonly #means: Block;
  readonly #squares: Block;
  #steps = 0;

  constructor(inputs: number, outputs: number, random: Random) {
    const bound = Math.sqrt(6 / (inputs + outputs));
    const first = emptyVectors(inputs + 1, outputs);
    for (let at = 0; at < inputs * outputs; at++)
      first.data[at] = bound * (2 * random.uniform() - 1);
    this.weights = Block.of(first);
    this.#means = new Block(inputs + 1, outputs);
    this.#squares = new Block(inputs + 1, outputs);
  }

  /** `error` is the gradient of the loss at the outputs for this input. */
  learn(input: Block, error: Block, rate: number): void {
    const step = (rate * Math.sqrt(1 - 0.999 ** ++this.#steps)) / (1 - 0.9 ** this.#steps);
    kernels().descend(
      this.weights.address,
      input.transposedTimes(error).address,
      this.#means.address,
      this.#squares.address,
      this.weights.length,
      step,
      1 - rate * WEIGHT_DECAY,
    );
  }
}

class Network {
  readonly #inner: Layer;
  readonly #outer: Layer;

  constructor(inputs: number, hiddenSize: number, classes: number, random: Random) {
    this.#inner = new Layer(inputs, hiddenSize + 1, random);
    this.#outer = new Layer(hiddenSize, classes, random);
  }

  classify(vectors: Vectors): Vectors {
    return withBlocks(() => this.#forward(Block.of(vectors)).probabilities);
  }

  learn(vectors: Vectors, labels: number[], rate: number): void {
    withBlocks(() => {
      const input = Block.of(vectors);
      const { hidden, probabilities } = this.#forward(input);
      labels.forEach((label, row) => probabilities.data[row * probabilities.size + label]--);
      const error = Block.of(probabilities); // [batch, classes]
      const back = Block.of(transpose(this.#outer.weights.toVectors()));
      this.#outer.learn(hidden, error, rate);
      this.#inner.learn(input, error.times(back).keepWherePositive(hidden), rate);
    });
  }

  /** Gives a function that puts the weights back as they are now. */
  remember(): () => void {
    const blocks = [this.#inner.weights, this.#outer.weights];
    const copies = blocks.map(({ data }) => data.slice());
    return () => blocks.forEach(({ data }, i) => data.set(copies[i]));
  }

  #forward(input: Block): { hidden: Block; probabilities: Vectors } {
    const hidden = input.times(this.#inner.weights).keepWherePositive(); // [batch, hidden + 1]
    const { data, size, width } = hidden;
    for (let at = size - 1; at < data.length; at += width) data[at] = 1;
    return { hidden, probabilities: softmax(hidden.times(this.#outer.weights).toVectors()) };
  }
}

/** Learns from `fitting`, and gives the probability of each class for `heldOut`: [rows, classes]. */
export function probeWithMlp(
  { fitting, heldOut }: { fitting: Vectors; heldOut: Vectors },
  labels: Int32Array,
  classes: number,
  { hiddenSize, learningRate, epochs, patience }: MlpOptions,
): Vectors {
  const random = new Random(0, 'probe');
  const vectors = withOnes(fitting);
  // The checking rows are the last ones, not random ones: a row whose partner was learned with
  // the opposite label would be guessed wrong, and training would stop at once.
  const learning = range(vectors.rows);
  const checking = learning.splice(Math.ceil(vectors.rows * (1 - CHECKING_SHARE)));
  const runs = chunked(learning, NEIGHBOURS);
  const checkingVectors = selectRows(vectors, checking);

  return withBlocks(() => {
    const network = new Network(fitting.size, hiddenSize, classes, random);
    let best = { right: -1, epoch: 0, restore: network.remember() };
    for (let epoch = 0; epoch < epochs && epoch - best.epoch <= patience; epoch++) {
      const rate = learningRate * Math.min(1, 2 * (1 - epoch / epochs));
      for (const rows of chunked(random.shuffle(runs).flat(), BATCH_SIZE)) {
        const wanted = rows.map((row) => labels[row]);
        network.learn(selectRows(vectors, rows), wanted, rate);
      }
      const guesses = likeliest(network.classify(checkingVectors));
      const right = checking.filter((row, i) => guesses[i] === labels[row]).length;
      if (right >= best.right) best = { right, epoch, restore: network.remember() };
    }
    best.restore();
    return network.classify(withOnes(heldOut));
  });
}
