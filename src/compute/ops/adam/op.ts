/**
 * Clip-and-Adam over many tensors at once, in place. With `norm` the length of all the gradients
 * together, each element goes through:
 *
 *     g = gradient min(1, clip / (norm + 1e-6))
 *     mean = beta1 mean + (1 - beta1) g
 *     variance = beta2 variance + (1 - beta2) g g
 *     weight = decay weight - rate stepSize mean / (sqrt(variance) varianceScale + epsilon)
 */
import type { TensorInfo } from '@tensorflow/tfjs';
import { registerKernel, runKernel } from '../../op.ts';

export interface AdamSlot {
  weight: TensorInfo;
  gradient: TensorInfo;
  /** Flat tensors that neighbouring slots share, so that a shader can bind many slots at once. */
  means: TensorInfo;
  variances: TensorInfo;
  /** Where this weight's elements start in both; a multiple of 4. */
  offset: number;
  /** This weight's multiple of `stepSize`. */
  rate: number;
}

export interface AdamCall {
  slots: AdamSlot[];
  /** Null leaves the gradients as they are, and their norm need not be found. */
  clip: number | null;
  beta1: number;
  beta2: number;
  epsilon: number;
  /** 1 - learningRate weightDecay */
  decay: number;
  /** learningRate / (1 - beta1 ^ step) */
  stepSize: number;
  /** 1 / sqrt(1 - beta2 ^ step) */
  varianceScale: number;
}

const NAME = 'UnbraidAdam';

export function implementAdam<Backend>(
  backendName: string,
  update: (call: AdamCall, backend: Backend) => void,
): void {
  registerKernel(NAME, backendName, (call: AdamCall, backend: Backend) => {
    update(call, backend);
    return [];
  });
}

export function adamUpdate(call: AdamCall): void {
  runKernel(NAME, call);
}
