/** `attend` on the CPU: a small product for each head of each row. */
import { implement } from '../../wasm/implement.ts';
import { productCost } from '../../wasm/matmul.ts';
import { ATTEND } from './op.ts';

implement(ATTEND, {
  forward({ inputs, shape }, wasm) {
    const [batch, heads, time, source] = inputs.weights.shape;
    const [size, y] = [shape[2] / heads, wasm.make(shape)];
    const cost = 2 * productCost(time, size, source);
    wasm.run('attend', batch * heads, cost, { ...inputs, heads, time, source, size, y });
    return { output: y };
  },

  backward({ inputs, dy, wanted }, wasm) {
    const [batch, heads, time, source] = inputs.weights.shape;
    const size = dy.shape[2] / heads;
    const dWeights = wanted.has('weights') ? wasm.make(inputs.weights.shape) : undefined;
    const dValues = wanted.has('values') ? wasm.make(inputs.values.shape) : undefined;
    const given = { ...inputs, heads, time, source, size, dy, dWeights, dValues };
    wasm.run('attendBackward', batch * heads, 4 * productCost(time, size, source), given);
    return { weights: dWeights, values: dValues };
  },
});
