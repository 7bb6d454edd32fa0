/** `attend` on the CPU: a small product for each head of each row. */
import { implement } from '../../wasm/implement.ts';
import { productCost } from '../../wasm/matmul.ts';
import { ATTEND } from './op.ts';

implement(ATTEND, {
  forward({ inputs, shape }, wasm) {
    const [batch, heads, time, source] = inputs.weights.shape;
    const size = shape[2] / heads;
    const y = wasm.make(shape);
    wasm.run('attend', batch * heads, 2 * productCost(time, size, source), {
      ...inputs,
      heads,
      time,
      source,
      size,
      y,
    });
    return { output: y };
  },

  backward({ inputs, dy, wanted }, wasm) {
    const [batch, heads, time, source] = inputs.weights.shape;
    const size = dy.shape[2] / heads;
    const dWeights = wanted.has('weights') ? wasm.make(inputs.weights.shape) : undefined;
    const dValues = wanted.has('values') ? wasm.make(inputs.values.shape) : undefined;
    wasm.run('attendBackward', batch * heads, 4 * productCost(time, size, source), {
      ...inputs,
      heads,
      time,
      source,
      size,
      dy,
      dWeights,
      dValues,
    });
    return { weights: dWeights, values: dValues };
  },
});
