/** `adaptedLinear` in WGSL. The adapter joins the layer's own product as `rank` more terms. */
import { alias } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { product } from '../../webgpu/product.ts';
import { ADAPTED_LINEAR } from './op.ts';

/** The adapter's terms start at a multiple of four, so that no vector holds both kinds. */
const sizesOf = (own: number, rank: number): { own: number; rank: number; seam: number } => ({
  own,
  rank,
  seam: 4 * Math.ceil(own / 4),
});

/** A function that gives four neighbouring terms of a row: of the layer's matrix, and then of the adapter's. */
const joinedRows = (name: string, layer: string, adapter: string): string => /* wgsl */ `
  fn ${name}(row: u32, k: u32, own: u32, rank: u32, seam: u32) -> vec4f {
    if (k >= seam) { return ${adapter}(row * rank + k - seam); }
    return select(vec4f(), ${layer}(row * own + k), vec4u(0, 1, 2, 3) + k < vec4u(own));
  }`;

const FORWARD = joinedRows('inputs', 'x', 'low') + joinedRows('weights', 'weight', 'up');

const BACKWARD = /* wgsl */ `
  ${joinedRows('outputs', 'dy', 'dLow')}
  fn weights(k: u32, n: u32, N: u32, own: u32, seam: u32) -> vec4f {
    if (k >= seam) { return lowering((k - seam) * N + n); }
    return select(vec4f(), weight(min(k, own - 1u) * N + n), k < own);
  }`;

ADAPTED_LINEAR.implement<Gpu>('webgpu', {
  forward({ inputs: { x, weight, down, up, residual }, shape }, gpu) {
    const [[M, N], [rank, own]] = [shape, down.shape];
    const [low, y] = [gpu.tensor([M, rank]), gpu.tensor(shape)];
    const job = product({
      shape: { M, N: rank, K: own },
      left: { at: 'x(m * K + k)', along: 'k', four: true },
      right: { at: 'lowering(n * K + k)', along: 'k', four: true },
      store: 'low[m * N + n] = value;',
    });
    gpu.run({ name: 'adapter', fours: { x, lowering: down }, write: { low }, jobs: [job] });
    const sizes = sizesOf(own, rank);
    const whole = product({
      shape: { M, N, K: sizes.seam + rank },
      left: { at: 'inputs(m, k, own, rank, seam)', along: 'k', four: true },
      right: { at: 'weights(n, k, own, rank, seam)', along: 'k', four: true },
      store: `y[m * N + n] = value ${residual ? '+ residual[m * N + n]' : ''};`,
    });
    gpu.run({
      name: 'adaptedLinear',
      read: { residual },
      fours: { x, low, weight, up },
      write: { y },
      sizes,
      declarations: FORWARD,
      jobs: [whole],
    });
    return { output: y, saved: [low] };
  },

  backward({ inputs: { x, weight, down, up }, saved: [low], dy, wanted }, gpu) {
    const [[rows, own], [rank, inputs]] = [dy.shape, down.shape];
    const sizes = sizesOf(own, rank);
    const dLow = gpu.tensor(low.shape);
    const [dx, dDown, dUp] = Object.entries({ x, down, up }).map(([name, { shape }]) =>
      wanted.has(name as 'x' | 'down' | 'up') ? gpu.tensor(shape) : undefined,
    );
    gpu.run({
      name: 'adapter backward',
      fours: { dy, up, low },
      write: { dLow, dUp },
      jobs: [
        product({
          shape: { M: rows, N: rank, K: own },
          left: { at: 'dy(m * K + k)', along: 'k', four: true },
          right: { at: 'up(k * N + n)', along: 'n', four: true },
          store: 'dLow[m * N + n] = value;',
        }),
        dUp &&
          product({
            shape: { M: own, N: rank, K: rows },
            left: { at: 'dy(k * M + m)', along: 'm', four: true },
            right: { at: 'low(k * N + n)', along: 'n', four: true },
            store: 'dUp[m * N + n] = value;',
          }),
      ],
    });
    gpu.run({
      name: 'adaptedLinear backward',
      fours: { x, weight, lowering: down, dy, dLow },
      write: { dx, dDown },
      sizes,
      declarations: BACKWARD,
      jobs: [
        dDown &&
          product({
            shape: { M: rank, N: inputs, K: rows },
            left: { at: 'dLow(k * M + m)', along: 'm', four: true },
            right: { at: 'x(k * N + n)', along: 'n', four: true },
            store: 'dDown[m * N + n] = value;',
          }),
        dx &&
          product({
            shape: { M: rows, N: inputs, K: sizes.seam + rank },
            left: { at: 'outputs(m, k, own, rank, seam)', along: 'k', four: true },
            right: { at: 'weights(k, n, N, own, seam)', along: 'n', four: true },
            store: 'dx[m * N + n] = value;',
          }),
      ],
    });
    gpu.free(dLow);
    if (wanted.has('residual')) gpu.incRef(dy.dataId);
    return { x: dx, down: dDown, up: dUp, residual: alias(dy) };
  },
});
