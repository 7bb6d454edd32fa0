/** `adaptedLinear` in WGSL. The adapter joins the layer's own product as `rank` more terms. */
import { alias } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { product } from '../../webgpu/product.ts';
import { ADAPTED_LINEAR } from './op.ts';

/** `select` would read both sides, so each side's index is kept within its array. */
const joined = (own: string, adapter: string): string =>
  `select(${adapter.replaceAll('_', '(max(k, own) - own)')}, ${own.replaceAll('_', 'min(k, own - 1u)')}, k < own)`;

ADAPTED_LINEAR.implement<Gpu>('webgpu', {
  forward({ inputs: { x, weight, down, up, residual }, shape }, gpu) {
    const [[M, N], [rank, own]] = [shape, down.shape];
    const [low, y] = [gpu.tensor([M, rank]), gpu.tensor(shape)];
    const job = product({
      shape: { M, N: rank, K: own },
      left: { at: 'x[m * K + k]', along: 'k' },
      right: { at: 'lowering[n * K + k]', along: 'k' },
      store: 'low[m * N + n] = value;',
    });
    gpu.run({ name: 'adapter', read: { x, lowering: down }, write: { low }, jobs: [job] });
    const whole = product({
      shape: { M, N, K: own + rank },
      left: { at: joined('x[m * own + _]', 'low[m * rank + _]'), along: 'k' },
      right: { at: joined('weight[n * own + _]', 'up[n * rank + _]'), along: 'k' },
      store: `y[m * N + n] = value ${residual ? '+ residual[m * N + n]' : ''};`,
    });
    gpu.run({
      name: 'adaptedLinear',
      read: { x, low, weight, up, residual },
      write: { y },
      sizes: { own, rank },
      jobs: [whole],
    });
    return { output: y, saved: [low] };
  },

  backward({ inputs: { x, weight, down, up }, saved: [low], dy, wanted }, gpu) {
    const [[rows, own], [rank, inputs]] = [dy.shape, down.shape];
    const dLow = gpu.tensor(low.shape);
    const [dx, dDown, dUp] = Object.entries({ x, down, up }).map(([name, { shape }]) =>
      wanted.has(name as 'x' | 'down' | 'up') ? gpu.tensor(shape) : undefined,
    );
    gpu.run({
      name: 'adapter backward',
      read: { dy, up, low },
      write: { dLow, dUp },
      jobs: [
        product({
          shape: { M: rows, N: rank, K: own },
          left: { at: 'dy[m * K + k]', along: 'k' },
          right: { at: 'up[k * N + n]', along: 'n' },
          store: 'dLow[m * N + n] = value;',
        }),
        dUp &&
          product({
            shape: { M: own, N: rank, K: rows },
            left: { at: 'dy[k * M + m]', along: 'm' },
            right: { at: 'low[k * N + n]', along: 'n' },
            store: 'dUp[m * N + n] = value;',
          }),
      ],
    });
    gpu.run({
      name: 'adaptedLinear backward',
      read: { x, weight, lowering: down, dy, dLow },
      write: { dx, dDown },
      sizes: { own, rank },
      jobs: [
        dDown &&
          product({
            shape: { M: rank, N: inputs, K: rows },
            left: { at: 'dLow[k * M + m]', along: 'm' },
            right: { at: 'x[k * N + n]', along: 'n' },
            store: 'dDown[m * N + n] = value;',
          }),
        dx &&
          product({
            shape: { M: rows, N: inputs, K: own + rank },
            left: { at: joined('dy[m * own + _]', 'dLow[m * rank + _]'), along: 'k' },
            right: { at: joined('weight[_ * N + n]', 'lowering[_ * N + n]'), along: 'n' },
            store: 'dx[m * N + n] = value;',
          }),
      ],
    });
    gpu.free(dLow);
    if (wanted.has('residual')) gpu.incRef(dy.dataId);
    return { x: dx, down: dDown, up: dUp, residual: alias(dy) };
  },
});
