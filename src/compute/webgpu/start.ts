/** Creates a device on the adapter and makes it TF.js's backend. */
import * as tf from '@tensorflow/tfjs';
import type { DeviceError } from '../../support/errors.ts';
import '../ops/adam/webgpu.ts';
import '../ops/adapted-linear/webgpu.ts';
import '../ops/attend/webgpu.ts';
import '../ops/attention-weights/webgpu.ts';
import '../ops/cross-entropy/webgpu.ts';
import '../ops/dropout/webgpu.ts';
import '../ops/embedding/webgpu.ts';
import '../ops/gated-gelu/webgpu.ts';
import '../ops/gru/webgpu.ts';
import '../ops/layer-norm/webgpu.ts';
import '../ops/likely-words/webgpu.ts';
import '../ops/linear/webgpu.ts';
import '../ops/packed-attention/webgpu.ts';
import '../ops/target-log-prob/webgpu.ts';
import '../ops/unit-length/webgpu.ts';
import { Gpu } from './gpu.ts';
import './stock.ts';

/** The shaders work within WebGPU's default limits. More lets tensors be larger and Adam shorter. */
const RAISED_LIMITS = [
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxStorageBuffersPerShaderStage',
] as const;

/** An earlier device is destroyed, and its tensors with it. */
export async function startWebGpu(
  adapter: GPUAdapter,
  limits: readonly (keyof GPUSupportedLimits)[] = RAISED_LIMITS,
): Promise<{ caughtUp(): Promise<void>; failed: Promise<DeviceError> }> {
  const requiredLimits = Object.fromEntries(limits.map((name) => [name, adapter.limits[name]]));
  const device = await adapter.requestDevice({ requiredLimits } as GPUDeviceDescriptor);
  const gpu = new Gpu(device, adapter.info);
  if (tf.findBackendFactory('webgpu')) tf.removeBackend('webgpu');
  tf.registerBackend('webgpu', () => gpu);
  await tf.setBackend('webgpu');
  return { caughtUp: () => gpu.commands.caughtUp(), failed: gpu.commands.watchdog.failed };
}
