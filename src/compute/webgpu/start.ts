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
import { takeShortcuts } from '../shortcuts.ts';
import { inTime, isSoftware, PATIENCE_MS } from './adapter.ts';
import { Gpu } from './gpu.ts';
import './stock.ts';
import { setTiling, TILINGS } from './tiling.ts';

/** The shaders work within WebGPU's default limits. More lets tensors be larger and Adam shorter. */
const RAISED_LIMITS = [
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxStorageBuffersPerShaderStage',
] as const;

/** A processor needs many seconds for a submit that a GPU does in a tenth of one. */
const SOFTWARE_PATIENCE_MS = 15 * PATIENCE_MS;

export interface GpuStatus {
  caughtUp(): Promise<void>;
  failed: Promise<DeviceError>;
  isCompiling(): boolean;
  abandon(why: string): void;
}

/** An earlier device is destroyed, and its tensors with it. */
export async function startWebGpu(
  adapter: GPUAdapter,
  limits: readonly (keyof GPUSupportedLimits)[] = RAISED_LIMITS,
): Promise<GpuStatus> {
  const requiredLimits = Object.fromEntries(limits.map((name) => [name, adapter.limits[name]]));
  const device = await inTime(adapter.requestDevice({ requiredLimits } as GPUDeviceDescriptor));
  const gpu = new Gpu(
    device,
    adapter.info,
    isSoftware(adapter) ? SOFTWARE_PATIENCE_MS : PATIENCE_MS,
  );
  if (tf.findBackendFactory('webgpu')) tf.removeBackend('webgpu');
  tf.registerBackend('webgpu', () => gpu);
  takeShortcuts();
  setTiling(TILINGS[0]);
  await tf.setBackend('webgpu');
  const { commands } = gpu;
  return {
    caughtUp: () => commands.caughtUp(),
    failed: commands.watchdog.failed,
    isCompiling: () => commands.pipelines.pending > 0,
    abandon(why) {
      commands.watchdog.fail(why);
      device.destroy();
    },
  };
}
