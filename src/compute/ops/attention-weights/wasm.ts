/** `attentionWeights` on the CPU. */
import { implement } from '../../wasm/implement.ts';
import { productCost } from '../../wasm/matmul.ts';
import { ATTENTION_WEIGHTS } from './op.ts';

implement(ATTENTION_WEIGHTS, {
  forward({ inputs, attrs, shape }, wasm) {
    const [batch, heads, time, source] = shape;
    const size = inputs.keys.shape[2] / heads;
    const y = wasm.make(shape);
    const cost = 2 * productCost(time, source, size + 16);
    wasm.run('attentionWeights', batch * heads, cost, {
      ...inputs,
      ...attrs,
      time,
      source,
      size,
      y,
    });
    return { output: y };
  },

  backward({ inputs, attrs, output: y, dy, wanted }, wasm) {
    const [batch, heads, time, source] = y.shape;
    const size = inputs.keys.shape[2] / heads;
    const dScores = wasm.make(y.shape);
    const dQueries = wanted.has('queries') ? wasm.make(inputs.queries.shape) : undefined;
    const dKeys = wanted.has('keys') ? wasm.make(inputs.keys.shape) : undefined;
    const given = { ...inputs, ...attrs, time, source, size, y, dy, dScores, dQueries, dKeys };
    wasm.run('attentionWeightsBackward', batch * heads, 4 * productCost(time, source, size), given);
    return { queries: dQueries, keys: dKeys, bias: dScores };
  },
});
