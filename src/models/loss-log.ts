/** Holds the newest value of each loss on the device, so that a step never waits to read one. */
import * as tf from '@tensorflow/tfjs';

export class LossLog {
  readonly #newest = new Map<string, tf.Tensor>();

  /** Gives the loss back, to be used in a sum. */
  note<Loss extends tf.Tensor>(name: string, loss: Loss): Loss {
    this.#newest.get(name)?.dispose();
    this.#newest.set(name, tf.keep(tf.clone(loss)));
    return loss;
  }

  async read(): Promise<Record<string, number>> {
    if (this.#newest.size === 0) return {};
    const names = [...this.#newest.keys()];
    const stacked = tf.tidy(() =>
      tf.concat([...this.#newest.values()].map((x) => tf.reshape(x, [1]))),
    );
    try {
      const values = await stacked.data();
      return Object.fromEntries(names.map((name, index) => [name, values[index]]));
    } finally {
      stacked.dispose();
    }
  }

  dispose(): void {
    tf.dispose([...this.#newest.values()]);
  }
}
