/** The MLP probe: one hidden ReLU layer, trained by Adam and stopped early. */
import { range } from '../support/arrays.ts';
import { Random } from '../support/random.ts';
import { emptyVectors, selectRows, type Vectors } from '../support/vectors.ts';
import { likeliest, softmax, type Classifier } from './classifier.ts';
import { dotRows, transpose } from './matrix.ts';

const BATCH_SIZE = 64;
const WEIGHT_DECAY = 0.1;
const CHECKING_SHARE = 0.1;

export interface MlpOptions {
  hiddenSize: number;
  learningRate: number;
  epochs: number;
  /** Epochs without a better score on the checking rows before it stops. */
  patience: number;
}

class Parameter {
  readonly values: Float32Array;
  readonly #mean: Float32Array;
  readonly #square: Float32Array;
  #steps = 0;

  constructor(values: Float32Array) {
    this.values = values;
    this.#mean = new Float32Array(values.length);
    this.#square = new Float32Array(values.length);
  }

  /** A step of AdamW. */
  descend(gradient: Float32Array, rate: number): void {
    const [values, mean, square] = [this.values, this.#mean, this.#square];
    const step = (rate * Math.sqrt(1 - 0.999 ** ++this.#steps)) / (1 - 0.9 ** this.#steps);
    const keep = 1 - rate * WEIGHT_DECAY;
    for (let i = 0; i < values.length; i++) {
      mean[i] += 0.1 * (gradient[i] - mean[i]);
      square[i] += 0.001 * (gradient[i] * gradient[i] - square[i]);
      values[i] = keep * values[i] - (step * mean[i]) / (Math.sqrt(square[i]) + 1e-8);
    }
  }
}

class Dense {
  /** [outputs, inputs] */
  readonly matrix: Vectors;
  readonly #weight: Parameter;
  readonly #bias: Parameter;
  readonly #gradient: Vectors;

  constructor(inputs: number, outputs: number, random: Random) {
    const bound = Math.sqrt(6 / (inputs + outputs));
    const data = new Float32Array(outputs * inputs).map(() => bound * (2 * random.uniform() - 1));
    this.matrix = { rows: outputs, size: inputs, data };
    this.#weight = new Parameter(data);
    this.#bias = new Parameter(new Float32Array(outputs));
    this.#gradient = emptyVectors(outputs, inputs);
  }

  get values(): Float32Array[] {
    return [this.#weight.values, this.#bias.values];
  }

  /** No output is less than `floor`, so 0 makes it a ReLU layer. */
  apply(input: Vectors, floor: number): Vectors {
    const output = dotRows(input, this.matrix);
    const { rows, size, data } = output;
    const bias = this.#bias.values;
    for (let i = 0, at = 0; i < rows; i++) {
      for (let j = 0; j < size; j++, at++) data[at] = Math.max(floor, data[at] + bias[j]);
    }
    return output;
  }

  /** `error` is the gradient of the loss at the outputs for this input. */
  learn(input: Vectors, error: Vectors, rate: number): void {
    const { rows, size, data } = error;
    const biasGradient = new Float32Array(size);
    for (let i = 0, at = 0; i < rows; i++)
      for (let j = 0; j < size; j++) biasGradient[j] += data[at++];
    this.#weight.descend(dotRows(transpose(error), transpose(input), this.#gradient).data, rate);
    this.#bias.descend(biasGradient, rate);
  }
}

export function fitMlp(
  vectors: Vectors,
  labels: Int32Array,
  classes: number,
  { hiddenSize, learningRate, epochs, patience }: MlpOptions,
): Classifier {
  const random = new Random(0, 'probe');
  const inner = new Dense(vectors.size, hiddenSize, random);
  const outer = new Dense(hiddenSize, classes, random);
  const classify: Classifier = (input) => softmax(outer.apply(inner.apply(input, 0), -Infinity));

  function learn(rows: number[]): void {
    const input = selectRows(vectors, rows);
    const hidden = inner.apply(input, 0); // [batch, hidden]
    const error = softmax(outer.apply(hidden, -Infinity)); // [batch, classes]
    rows.forEach((row, i) => error.data[i * classes + labels[row]]--);
    const hiddenError = dotRows(error, transpose(outer.matrix));
    for (let at = 0; at < hidden.data.length; at++)
      hiddenError.data[at] *= Math.sign(hidden.data[at]);
    outer.learn(hidden, error, learningRate);
    inner.learn(input, hiddenError, learningRate);
  }

  // The checking rows are the last ones, not random ones: a row whose partner was learned with
  // the opposite label would be guessed wrong, and training would stop at once.
  const learning = range(vectors.rows);
  const checking = learning.splice(Math.ceil(vectors.rows * (1 - CHECKING_SHARE)));
  const checkingVectors = selectRows(vectors, checking);
  const values = [...inner.values, ...outer.values];
  let best = { right: -1, epoch: 0, values };
  for (let epoch = 0; epoch < epochs && epoch - best.epoch <= patience; epoch++) {
    random.shuffle(learning);
    for (let at = 0; at < learning.length; at += BATCH_SIZE)
      learn(learning.slice(at, at + BATCH_SIZE));
    const guesses = likeliest(classify(checkingVectors));
    const right = checking.filter((row, i) => guesses[i] === labels[row]).length;
    if (right >= best.right) best = { right, epoch, values: values.map((array) => array.slice()) };
  }
  values.forEach((array, i) => array.set(best.values[i]));
  return classify;
}
