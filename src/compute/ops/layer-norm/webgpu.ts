/** `layerNorm` in WGSL: one dispatch forward, and one for all four gradients. */
import { rowsOf, widthOf } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { columnSums, EACH_COLUMN, eachRow, rowSum } from '../../webgpu/jobs.ts';
import { LAYER_NORM } from './op.ts';

const summed = (hasResidual: boolean): string =>
  `fn summed(i: u32) -> f32 { return x[i] ${hasResidual ? '+ residual[i]' : ''}; }`;

/** Two passes, since the mean of squares loses a small variance beside a large mean. */
const forward = (centred: boolean): string => /* wgsl */ `
  ${centred ? rowSum('total', 'summed(start + i)') : 'let total = 0.0;'}
  let mean = total / f32(width);
  ${rowSum('squares', '(summed(start + i) - mean) * (summed(start + i) - mean)')}
  let scale = inverseSqrt(squares / f32(width) + epsilon);
  ${EACH_COLUMN} { y[start + i] = (summed(start + i) - mean) * scale * gain[i] ${centred ? '+ bias[i]' : ''}; }
  if (leads) {
    moments[2u * row] = mean;
    moments[2u * row + 1u] = scale;
  }`;

const STANDARDISED = /* wgsl */ `
  fn standardised(row: u32, i: u32) -> f32 {
    return (summed(i) - moments[2u * row]) * moments[2u * row + 1u];
  }`;

const backward = (centred: boolean): string => /* wgsl */ `
  ${centred ? rowSum('level', 'gain[i] * dy[start + i]') : 'let level = 0.0;'}
  ${rowSum('along', 'gain[i] * dy[start + i] * standardised(row, start + i)')}
  ${EACH_COLUMN} {
    let absorbed = (level + along * standardised(row, start + i)) / f32(width);
    dSum[start + i] = moments[2u * row + 1u] * (gain[i] * dy[start + i] - absorbed);
  }`;

LAYER_NORM.implement<Gpu>('webgpu', {
  forward({ inputs, attrs: { epsilon }, shape }, gpu) {
    const y = gpu.tensor(shape);
    const moments = gpu.tensor([rowsOf(y), 2]);
    gpu.run({
      name: 'layerNorm',
      read: inputs,
      write: { y, moments },
      numbers: { epsilon },
      declarations: summed(inputs.residual !== null),
      jobs: [eachRow(rowsOf(y), widthOf(y), forward(inputs.bias !== null))],
    });
    return { output: y, saved: [moments] };
  },

  backward({ inputs: { x, gain, bias, residual }, saved: [moments], dy, wanted }, gpu) {
    const [rows, width] = [rowsOf(x), widthOf(x)];
    const dSum = wanted.has('x') || wanted.has('residual') ? gpu.tensor(x.shape) : undefined;
    const dGain = wanted.has('gain') ? gpu.tensor([width]) : undefined;
    const dBias = wanted.has('bias') ? gpu.tensor([width]) : undefined;
    const gainTerm = 'dy[m * N + n] * standardised(m, m * N + n)';
    gpu.run({
      name: 'layerNorm backward',
      read: { x, residual, gain, moments, dy },
      write: { dSum, dGain, dBias },
      declarations: summed(residual !== null) + STANDARDISED,
      jobs: [
        dGain && columnSums(rows, width, gainTerm, 'dGain[n] = value;'),
        dBias && columnSums(rows, width, 'dy[m * N + n]', 'dBias[n] = value;'),
        dSum && eachRow(rows, width, backward(bias !== null)),
      ],
    });
    if (dSum && wanted.has('x') && wanted.has('residual')) gpu.incRef(dSum.dataId);
    return { x: dSum, residual: dSum, gain: dGain, bias: dBias };
  },
});
