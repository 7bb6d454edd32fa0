/** `unitLength` on the CPU. */
import { rowsOf, widthOf } from '../../shapes.ts';
import { implement } from '../../wasm/implement.ts';
import { UNIT_LENGTH, UNIT_LENGTH_EPSILON as epsilon } from './op.ts';

implement(UNIT_LENGTH, {
  forward({ inputs: { x } }, wasm) {
    const size = widthOf(x);
    const y = wasm.make(x.shape);
    wasm.run('unitLength', rowsOf(x), 2 * size, { x, size, epsilon, y });
    return { output: y };
  },

  backward({ inputs: { x }, output: y, dy }, wasm) {
    const size = widthOf(x);
    const dx = wasm.make(x.shape);
    wasm.run('unitLengthBackward', rowsOf(x), 3 * size, { x, y, size, epsilon, dy, dx });
    return { x: dx };
  },
});
