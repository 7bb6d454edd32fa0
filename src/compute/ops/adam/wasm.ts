/** Clip-and-Adam on the CPU: all tensors are cut into stretches, which make one job for the threads. */
import { sizeOf } from '../../shapes.ts';
import type { WasmBackend } from '../../wasm/backend.ts';
import { type AdamCall, implementAdam } from './op.ts';

const STRETCH = 4096;

function update({ slots, clip, ...rates }: AdamCall, wasm: WasmBackend): void {
  // Each row is as `Stretch` in kernel.as.ts reads it.
  const rows: number[] = [];
  const stepSizes: number[] = [];
  let total = 0;
  for (const { weight, gradient, means, variances, offset, rate } of slots) {
    const size = sizeOf(weight);
    const [w, g] = [wasm.addressOf(weight), wasm.addressOf(gradient)];
    const [m, v] = [wasm.addressOf(means, offset), wasm.addressOf(variances, offset)];
    for (let i = 0; i < size; i += STRETCH) {
      rows.push(w + 4 * i, g + 4 * i, m + 4 * i, v + 4 * i, Math.min(STRETCH, size - i));
      stepSizes.push(rates.stepSize * rate);
    }
    total += size;
  }
  const stretches = wasm.makeFrom(rows, 'int32');
  const count = rows.length / 5;
  const scale = wasm.makeFrom([1], 'float32');
  if (clip !== null) {
    const squares = wasm.make([count]);
    wasm.run('gradientSquares', count, total / count, { stretches, squares });
    wasm.run('clippingScale', 1, count, { squares, count, clip, scale });
  }
  // 1 - beta is taken here, in double precision.
  wasm.run('adam', count, (3 * total) / count, {
    stretches,
    stepSizes: wasm.makeFrom(stepSizes, 'float32'),
    scale,
    ...rates,
    meanRate: 1 - rates.beta1,
    varianceRate: 1 - rates.beta2,
  });
}

implementAdam<WasmBackend>('wasm', (call, wasm) =>
  wasm.scope(
    () => update(call, wasm),
    () => [],
  ),
);
