/** `linear` on the CPU: one product forward, and one for each wanted gradient. */
import { sizeOf } from '../../shapes.ts';
import { implement } from '../../wasm/implement.ts';
import { matmul, matrix, transposed } from '../../wasm/matmul.ts';
import { unary } from '../../wasm/stock/elementwise.ts';
import { Unary } from '../../wasm/stock/operations.as.ts';
import { sumOfRows } from '../../wasm/stock/reduce.ts';
import { type Activation, LINEAR } from './op.ts';

const OPERATIONS: Record<Activation, Unary> = {
  tanh: Unary.Tanh,
  sigmoid: Unary.Sigmoid,
  elu: Unary.Elu,
  relu: Unary.Relu,
  gelu: Unary.Gelu,
};

implement(LINEAR, {
  forward({ inputs: { x, weight, bias }, attrs: { activation }, shape, recording }, wasm) {
    const sums = matmul(wasm, matrix(x), transposed(weight), shape, bias);
    if (!activation) return { output: sums };
    // GELU alone cannot tell its slope from its output.
    if (activation === 'gelu' && recording)
      return { output: unary(wasm, Unary.Gelu, sums), saved: [sums] };
    return { output: unary(wasm, OPERATIONS[activation], sums, sums) };
  },

  backward({ inputs: { x, weight }, attrs: { activation }, output, saved, dy, wanted }, wasm) {
    const dSums = activation ? wasm.make(dy.shape) : dy;
    if (activation) {
      const [operation, known] = [OPERATIONS[activation], saved[0] ?? output];
      wasm.run('activationBackward', sizeOf(dy), 2, { operation, known, dy, dSums });
    }
    return {
      bias: wanted.has('bias') ? sumOfRows(wasm, dSums) : undefined,
      x: wanted.has('x') ? matmul(wasm, matrix(dSums), matrix(weight), x.shape) : undefined,
      weight: wanted.has('weight')
        ? matmul(wasm, transposed(dSums), matrix(x), weight.shape)
        : undefined,
    };
  },
});
