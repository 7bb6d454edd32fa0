/** `adaptedLinear` on the CPU. The adapter's product is added into the layer's, in place. */
import type { TensorInfo } from '@tensorflow/tfjs';
import { alias } from '../../shapes.ts';
import type { WasmBackend } from '../../wasm/backend.ts';
import { addFixedProduct, gainsByRounding } from '../../wasm/fixed-point.ts';
import { implement } from '../../wasm/implement.ts';
import { matmul, matmulInto, matrix, transposed } from '../../wasm/matmul.ts';
import { flipped } from '../../wasm/stock/layout.ts';
import { ADAPTED_LINEAR } from './op.ts';

/** A sentence's beam, which `adaptedRows` takes in one pass over the weight. */
const FEW_ROWS = 4;

type Extras = Partial<Record<'low' | 'up' | 'residual', TensorInfo | null>>;

function ofFewRows(
  wasm: WasmBackend,
  x: TensorInfo,
  weight: TensorInfo,
  { low, up, residual }: Extras = {},
): TensorInfo {
  const [[rows, inputs], [outputs]] = [x.shape, weight.shape];
  const y = wasm.make([rows, outputs]);
  const sizes = { rows, inputs, outputs, rank: low?.shape[1] };
  wasm.run('adaptedRows', outputs, 2 * inputs, { ...sizes, x, weight, low, up, residual, y });
  return y;
}

implement(ADAPTED_LINEAR, {
  forward({ inputs: { x, weight, down, up, residual }, shape, recording }, wasm) {
    if (shape[0] <= FEW_ROWS) {
      const low = ofFewRows(wasm, x, down);
      const output = ofFewRows(wasm, x, weight, { low, up, residual });
      return { output, saved: recording ? [low] : [] };
    }
    const low = matmul(wasm, matrix(x), transposed(down), [shape[0], down.shape[0]]);
    const y = wasm.make(shape);
    matmulInto(wasm, y, matrix(low), transposed(up), residual);
    // Vectors and rewrites keep to floats, so that they agree between devices.
    if (recording && gainsByRounding(weight)) addFixedProduct(wasm, y, x, weight);
    else matmulInto(wasm, y, matrix(x), transposed(weight), y);
    return { output: y, saved: recording ? [low] : [] };
  },

  backward({ inputs: { x, weight, down, up }, saved: [low], dy, wanted }, wasm) {
    const dLow = matmul(wasm, matrix(dy), matrix(up), low.shape);
    const dx = wanted.has('x') ? matmul(wasm, matrix(dLow), matrix(down), x.shape) : undefined;
    if (dx && gainsByRounding(weight)) addFixedProduct(wasm, dx, dy, flipped(wasm, weight));
    else if (dx) matmulInto(wasm, dx, matrix(dy), matrix(weight), dx);
    return {
      x: dx,
      residual: alias(dy),
      down: matmul(wasm, transposed(dLow), matrix(x), down.shape),
      up: matmul(wasm, transposed(dy), matrix(low), up.shape),
    };
  },
});
