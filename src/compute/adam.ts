/** Adam as PyTorch has it, with clipping by the gradients' joint norm and decoupled weight decay. */
import * as tf from '@tensorflow/tfjs';
import type { NamedArrays } from '../support/arrays.ts';
import { InputError } from '../support/errors.ts';
import { gradientsOf } from './backward.ts';
import { adamUpdate, type AdamSlot } from './ops/adam/op.ts';

export interface AdamOptions {
  beta1?: number;
  beta2?: number;
  epsilon?: number;
  /** The greatest length of all the gradients together. Absent or 0, they are not clipped. */
  clip?: number;
  weightDecay?: number;
  /** How many times the usual step the named variable takes. It does not scale weight decay. */
  rateOf?: (name: string) => number;
}

interface Member {
  name: string;
  weight: tf.Variable;
  offset: number;
  rate: number;
}

/** The moments of several variables, end to end. */
interface Bank {
  members: Member[];
  size: number;
  means: tf.Tensor;
  variances: tf.Tensor;
}

const MOMENTS = ['means', 'variances'] as const;
/** 32 MiB, well within a GPU binding. A larger variable has a bank to itself. */
const BANK_SIZE = 2 ** 23;

function intoBanks(variables: Map<string, tf.Variable>, rateOf: (name: string) => number): Bank[] {
  const layouts: Pick<Bank, 'members' | 'size'>[] = [];
  for (const [name, weight] of variables) {
    let last = layouts.at(-1);
    if (!last || last.size + weight.size > BANK_SIZE) {
      last = { members: [], size: 0 };
      layouts.push(last);
    }
    last.members.push({ name, weight, offset: last.size, rate: rateOf(name) });
    last.size += 4 * Math.ceil(weight.size / 4);
  }
  const zeros = (size: number): tf.Tensor => tf.keep(tf.zeros([size]));
  return layouts.map((bank) => ({ ...bank, means: zeros(bank.size), variances: zeros(bank.size) }));
}

export class Adam {
  readonly #options: Required<Omit<AdamOptions, 'rateOf'>>;
  readonly #banks: Bank[];
  #steps = 0;

  /** The variables are updated in place, so no two may have been made from the same tensor. */
  constructor(variables: Map<string, tf.Variable>, options: AdamOptions = {}) {
    const { beta1 = 0.9, beta2 = 0.999, epsilon = 1e-8, clip = 0, weightDecay = 0 } = options;
    this.#options = { beta1, beta2, epsilon, clip, weightDecay };
    this.#banks = intoBanks(variables, options.rateOf ?? (() => 1));
  }

  get steps(): number {
    return this.#steps;
  }

  /**
   * Queues one step and waits for nothing. Every tensor that `loss` makes is freed, unless it is
   * given to `tf.keep`. A variable that the loss does not reach is left alone.
   */
  minimize(loss: () => tf.Scalar, learningRate: number): void {
    const { beta1, beta2, epsilon, clip, weightDecay } = this.#options;
    tf.tidy(() => {
      const weights = this.#banks.flatMap(({ members }) => members.map(({ weight }) => weight));
      const grads = gradientsOf(loss, weights);
      const step = ++this.#steps;
      const slots: AdamSlot[] = [];
      for (const { members, means, variances } of this.#banks) {
        for (const { weight, offset, rate } of members) {
          const gradient = grads.shift();
          if (gradient) slots.push({ weight, gradient, means, variances, offset, rate });
        }
      }
      adamUpdate({
        slots,
        clip: clip > 0 && clip < Infinity ? clip : null,
        beta1,
        beta2,
        epsilon,
        decay: 1 - learningRate * weightDecay,
        stepSize: learningRate / (1 - beta1 ** step),
        varianceScale: 1 / Math.sqrt(1 - beta2 ** step),
      });
    });
  }

  /** `NAME.means` and `NAME.variances` for each variable, as they are at the time of the call. */
  async save(): Promise<NamedArrays> {
    const reads = this.#banks.flatMap((bank) =>
      MOMENTS.map(async (moment) => {
        const values = await bank[moment].data<'float32'>();
        return bank.members.map(({ name, weight: { shape, size }, offset }) => {
          const data = size === values.length ? values : values.slice(offset, offset + size);
          return [`${name}.${moment}`, { shape, data }] as const;
        });
      }),
    );
    return Object.fromEntries((await Promise.all(reads)).flat());
  }

  load(arrays: NamedArrays, steps: number): void {
    for (const bank of this.#banks) {
      for (const moment of MOMENTS) {
        const values = new Float32Array(bank.size);
        for (const { name, weight, offset } of bank.members) {
          const saved = arrays[`${name}.${moment}`];
          if (saved?.data.length !== weight.size) {
            throw new InputError(`The saved optimiser state does not fit the weight "${name}".`);
          }
          values.set(saved.data, offset);
        }
        bank[moment].dispose();
        bank[moment] = tf.keep(tf.tensor1d(values));
      }
    }
    this.#steps = steps;
  }

  dispose(): void {
    for (const { means, variances } of this.#banks) tf.dispose([means, variances]);
  }
}
