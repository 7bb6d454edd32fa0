/** `packedAttention` on the CPU: one kernel each way. */
import { implement } from '../../wasm/implement.ts';
import { productCost } from '../../wasm/matmul.ts';
import { PACKED_ATTENTION } from './op.ts';

implement(PACKED_ATTENTION, {
  forward({ inputs, attrs, shape, recording }, wasm) {
    const { heads, size, time, source } = attrs;
    const items = inputs.spans.shape[0] * heads;
    const [weights, y] = [wasm.make([items, time, source]), wasm.make(shape)];
    const cost = 3 * productCost(Math.max(time, 8), source, size);
    wasm.run('packedAttention', items, cost, { ...inputs, ...attrs, weights, y });
    return { output: y, saved: recording ? [weights] : [] };
  },

  backward({ inputs, attrs, saved: [weights], dy }, wasm) {
    const [items, time, source] = weights.shape;
    const { queries, keys, values } = inputs;
    const [dScores, dQueries, dKeys, dValues] = [weights, queries, keys, values].map(({ shape }) =>
      wasm.make(shape),
    );
    const given = { ...inputs, ...attrs, weights, dy, dScores, dQueries, dKeys, dValues };
    wasm.run('packedAttentionBackward', items, 6 * productCost(time, source, attrs.size), given);
    return { queries: dQueries, keys: dKeys, values: dValues };
  },
});
