/**
 * Compiles shaders, side by side and off the browser's GPU thread: the blocking call would freeze
 * the page for seconds on Windows. Layouts are spelt out, since an automatic one drops a binding that
 * the shader does not use, and browsers disagree on what counts as use.
 */
import type { Watchdog } from './watchdog.ts';

export interface Pipeline {
  layout: GPUBindGroupLayout;
  /** Null until `ready` has resolved, and for good if the shader was refused. */
  compiled: GPUComputePipeline | null;
  ready: Promise<void>;
}

const BINDING = /@binding\((\d+)\)\s*var<(?:storage, )?(\w+)>/g;
const TYPES: Record<string, GPUBufferBindingType> = {
  read: 'read-only-storage',
  read_write: 'storage',
  uniform: 'uniform',
};

export class Pipelines {
  /** How many are being compiled. */
  pending = 0;

  constructor(
    private readonly device: GPUDevice,
    private readonly watchdog: Watchdog,
  ) {}

  compile(label: string, code: string, entryPoint: string): Pipeline {
    const { device, watchdog } = this;
    const entries = [...code.matchAll(BINDING)].map(([, binding, access]) => ({
      binding: Number(binding),
      visibility: GPUShaderStage.COMPUTE,
      buffer: { type: TYPES[access], hasDynamicOffset: access === 'uniform' },
    }));
    const layout = device.createBindGroupLayout({ entries });
    this.pending++;
    const ready = device
      .createComputePipelineAsync({
        label,
        layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
        compute: { module: device.createShaderModule({ label, code }), entryPoint },
      })
      .then(
        (compiled) => void (pipeline.compiled = compiled),
        (error: Error) => watchdog.fail(`The GPU refused the shader "${label}"`, error.message),
      )
      .finally(() => {
        this.pending--;
        watchdog.noteProgress();
      });
    const pipeline: Pipeline = { layout, compiled: null, ready };
    return pipeline;
  }
}
