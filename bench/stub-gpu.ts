/** A GPU that takes every command and does nothing, so that only our own JavaScript takes time. */
import { startWebGpu } from '../src/compute/webgpu/start.ts';

export interface Tally {
  dispatches: number;
  pipelines: number;
}

const nothing = (): void => {};
const done = async (): Promise<null> => null;

/** `bindings` is the device's limit on a shader's storage buffers. Every read gives zeros. */
export async function startStubGpu(bindings: number): Promise<Tally> {
  const tally = { dispatches: 0, pipelines: 0 };
  const pass = {
    setPipeline: nothing,
    setBindGroup: nothing,
    dispatchWorkgroups: () => tally.dispatches++,
    end: nothing,
  };
  const encoder = { beginComputePass: () => pass, copyBufferToBuffer: nothing, finish: nothing };
  const limits = {
    maxBufferSize: 2 ** 30,
    maxStorageBufferBindingSize: 2 ** 30,
    maxStorageBuffersPerShaderStage: bindings,
    maxComputeWorkgroupsPerDimension: 65_535,
  };
  const device = {
    limits,
    features: new Set(),
    lost: new Promise(nothing),
    queue: { submit: nothing, writeBuffer: nothing, onSubmittedWorkDone: done },
    createBuffer: ({ size }: GPUBufferDescriptor) => ({
      size,
      mapAsync: done,
      getMappedRange: () => new ArrayBuffer(size),
      destroy: nothing,
    }),
    createCommandEncoder: () => encoder,
    createBindGroup: () => ({}),
    createBindGroupLayout: () => ({}),
    createPipelineLayout: nothing,
    createShaderModule: nothing,
    createComputePipelineAsync: async () => ({ number: tally.pipelines++ }),
    pushErrorScope: nothing,
    popErrorScope: done,
    destroy: nothing,
  };
  const flags = new Proxy({}, { get: () => 0 });
  Object.assign(globalThis, { GPUBufferUsage: flags, GPUMapMode: flags, GPUShaderStage: flags });
  if (!globalThis.navigator) Object.assign(globalThis, { navigator: { userAgent: 'Node.js' } });
  Object.assign(navigator, { gpu: {} });
  const adapter = { limits, info: { vendor: 'stub' }, requestDevice: async () => device };
  await startWebGpu(adapter as unknown as GPUAdapter);
  return tally;
}
