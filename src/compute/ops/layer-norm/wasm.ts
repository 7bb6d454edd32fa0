/** `layerNorm` on the CPU. The backward pass normalises again, which is cheaper than keeping a copy. */
import { rowsOf, widthOf } from '../../shapes.ts';
import { implement } from '../../wasm/implement.ts';
import { sumOfRows } from '../../wasm/stock/reduce.ts';
import { LAYER_NORM } from './op.ts';

/** Rows that share one partial sum of the gradients of gain and bias. */
const BLOCK = 32;

implement(LAYER_NORM, {
  forward({ inputs, attrs: { epsilon }, shape }, wasm) {
    const size = widthOf(inputs.x);
    const y = wasm.make(shape);
    wasm.run('layerNorm', rowsOf(y), 3 * size, { ...inputs, size, epsilon, y });
    return { output: y };
  },

  backward({ inputs, attrs: { epsilon }, dy, wanted }, wasm) {
    const [rows, size] = [rowsOf(dy), widthOf(dy)];
    const blocks = Math.ceil(rows / BLOCK);
    const dx = wasm.make(dy.shape);
    const [dGains, dBiases] = [wasm.make([blocks, size]), wasm.make([blocks, size])];
    const given = { ...inputs, rows, block: BLOCK, size, epsilon, dy, dx, dGains, dBiases };
    wasm.run('layerNormBackward', blocks, 5 * BLOCK * size, given);
    return {
      x: dx,
      residual: dx,
      gain: wanted.has('gain') ? sumOfRows(wasm, dGains) : undefined,
      bias: wanted.has('bias') ? sumOfRows(wasm, dBiases) : undefined,
    };
  },
});
