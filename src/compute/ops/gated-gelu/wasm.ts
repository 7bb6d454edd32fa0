/** `gatedGelu` on the CPU. */
import { sizeOf } from '../../shapes.ts';
import { implement } from '../../wasm/implement.ts';
import { GATED_GELU, GELU_TERMS } from './op.ts';

implement(GATED_GELU, {
  forward({ inputs, shape }, wasm) {
    const y = wasm.make(shape);
    wasm.run('gatedGelu', sizeOf(y), 4, { ...inputs, ...GELU_TERMS, y });
    return { output: y };
  },

  backward({ inputs, dy }, wasm) {
    const [dGate, dx] = [wasm.make(dy.shape), wasm.make(dy.shape)];
    wasm.run('gatedGeluBackward', sizeOf(dy), 6, { ...inputs, ...GELU_TERMS, dy, dGate, dx });
    return { gate: dGate, x: dx };
  },
});
