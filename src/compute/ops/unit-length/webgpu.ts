/** `unitLength` in WGSL. */
import { rowsOf, widthOf } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { EACH_COLUMN, eachRow, rowSum } from '../../webgpu/jobs.ts';
import { UNIT_LENGTH, UNIT_LENGTH_EPSILON } from './op.ts';

const SCALE = /* wgsl */ `
  ${rowSum('squares', 'x[start + i] * x[start + i]')}
  let scale = inverseSqrt(squares + ${UNIT_LENGTH_EPSILON});`;

const FORWARD = /* wgsl */ `
  ${SCALE}
  ${EACH_COLUMN} { y[start + i] = scale * x[start + i]; }`;

const BACKWARD = /* wgsl */ `
  ${SCALE}
  ${rowSum('along', 'y[start + i] * dy(start + i)')}
  ${EACH_COLUMN} { dx[start + i] = scale * (dy(start + i) - along * y[start + i]); }`;

UNIT_LENGTH.implement<Gpu>('webgpu', {
  forward({ inputs, shape }, gpu) {
    const y = gpu.tensor(shape);
    const jobs = [eachRow(rowsOf(y), widthOf(y), FORWARD)];
    gpu.run({ name: 'unitLength', read: inputs, write: { y }, jobs });
    return { output: y };
  },

  backward({ inputs: { x }, output: y, dy }, gpu) {
    const dx = gpu.tensor(x.shape);
    const jobs = [eachRow(rowsOf(x), widthOf(x), BACKWARD)];
    gpu.run({ name: 'unitLength backward', read: { x, y }, inline: { dy }, write: { dx }, jobs });
    return { x: dx };
  },
});
