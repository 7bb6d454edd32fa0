/** Room for the gradients that a backward kernel has been asked for. */
import type { TensorInfo } from '@tensorflow/tfjs';
import type { BackwardCall, Gradients } from '../op.ts';
import type { Gpu } from './gpu.ts';

export function wantedGradients<Inputs, Attrs>(
  { inputs, wanted }: BackwardCall<Inputs, Attrs>,
  gpu: Gpu,
): Gradients<Inputs> {
  const gradients: Gradients<Inputs> = {};
  for (const name of wanted) gradients[name] = gpu.tensor((inputs[name] as TensorInfo).shape);
  return gradients;
}
