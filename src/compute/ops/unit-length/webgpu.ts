/** `unitLength` in WGSL. */
import { rowsOf, widthOf } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { EACH_COLUMN, eachRow, rowSum } from '../../webgpu/jobs.ts';
import { UNIT_LENGTH, UNIT_LENGTH_EPSILON } from './op.ts';

const FORWARD = /* wgsl */ `
  ${rowSum('squares', 'x(start + i) * x(start + i)')}
  let scale = inverseSqrt(squares + ${UNIT_LENGTH_EPSILON});
  if (leads) { scales[row] = scale; }
  ${EACH_COLUMN} { y[start + i] = scale * x(start + i); }`;

const BACKWARD = /* wgsl */ `
  ${rowSum('along', 'y[start + i] * dy(start + i)')}
  ${EACH_COLUMN} { dx[start + i] = scales[row] * (dy(start + i) - along * y[start + i]); }`;

UNIT_LENGTH.implement<Gpu>('webgpu', {
  forward({ inputs, shape }, gpu) {
    const y = gpu.tensor(shape);
    const scales = gpu.tensor([rowsOf(y)]);
    const jobs = [eachRow(rowsOf(y), widthOf(y), FORWARD)];
    gpu.run({ name: 'unitLength', inline: inputs, write: { y, scales }, jobs });
    return { output: y, saved: [scales] };
  },

  backward({ output: y, saved: [scales], dy }, gpu) {
    const dx = gpu.tensor(y.shape);
    const jobs = [eachRow(rowsOf(y), widthOf(y), BACKWARD)];
    gpu.run({
      name: 'unitLength backward',
      read: { y, scales },
      inline: { dy },
      write: { dx },
      jobs,
    });
    return { x: dx };
  },
});
