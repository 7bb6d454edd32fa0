/** `crossEntropy` in WGSL. It serves critics and pair losses, whose logits are few. */
import type { TensorInfo } from '@tensorflow/tfjs';
import type { Gpu } from '../../webgpu/gpu.ts';
import { EACH_COLUMN, eachRow, rowSoftmax, rowSum } from '../../webgpu/jobs.ts';
import { CROSS_ENTROPY } from './op.ts';

/** One workgroup, a lane to a row, so that the mean needs no second dispatch. */
const FORWARD = /* wgsl */ `
  var loss = 0.0;
  for (var start = lane * classes; start < rows * classes; start += LANES * classes) {
    let end = start + classes;
    var peak = LOWEST;
    for (var i = start; i < end; i++) { peak = max(peak, logits[i]); }
    var total = 0.0;
    for (var i = start; i < end; i++) { total += exp(logits[i] - peak); }
    for (var i = start; i < end; i++) { loss += targets[i] * (peak - logits[i] + log(total)); }
  }
  loss = teamSum(loss, lane, LANES);
  if (lane == 0u) { y[0] = loss / f32(rows); }`;

const BACKWARD = /* wgsl */ `
  ${rowSoftmax('logits(start + i)')}
  ${rowSum('mass', 'targets[start + i]')}
  ${EACH_COLUMN} {
    let probability = exp(logits(start + i) - peak) / total;
    dLogits[start + i] = (mass * probability - targets[start + i]) * dy(0u) / f32(rows);
  }`;

CROSS_ENTROPY.implement<Gpu>('webgpu', {
  forward({ inputs }, gpu) {
    const [rows, classes] = inputs.logits.shape;
    const [logits, targets] = [inputs.logits, inputs.targets].map((x) => gpu.formulas.operand(x));
    const compute = (y: TensorInfo): void => {
      const jobs = [{ groups: 1, body: FORWARD, sizes: { rows, classes } }];
      gpu.run({ name: 'crossEntropy', read: { logits, targets }, write: { y }, jobs });
    };
    return { output: gpu.formulas.postpone([], { operands: [logits, targets], compute }) };
  },

  backward({ inputs, dy }, gpu) {
    const [rows, classes] = inputs.logits.shape;
    const dLogits = gpu.tensor([rows, classes]);
    const jobs = [eachRow(rows, classes, BACKWARD)];
    gpu.run({
      name: 'crossEntropy backward',
      read: { targets: inputs.targets },
      inline: { logits: inputs.logits, dy },
      write: { dLogits },
      jobs,
    });
    return { logits: dLogits };
  },
});
