/**
 * TF.js's WebGPU backend with our own buffers, submits and shaders. This is the one file that leans
 * on the internals of @tensorflow/tfjs-backend-webgpu 4.22, whose stock kernels run through it too.
 */
import * as tf from '@tensorflow/tfjs';
import { WebGPUBackend, type WebGPUProgram } from '@tensorflow/tfjs-backend-webgpu';
import type { BackwardCall, Gradients } from '../op.ts';
import { sizeOf } from '../shapes.ts';
import { Commands } from './commands.ts';
import { Formulas } from './formulas.ts';
import { LIBRARY } from './library.ts';
import type { Pipeline, Pipelines } from './pipelines.ts';
import { DataId, Records } from './records.ts';
import { assemble, grid, MOST_BINDINGS, type Shader, sourceOf } from './shader.ts';
import { Trie } from './trie.ts';

type Field = { type: string; data: number[] };

/** Lays out a stock program's uniforms as its WGSL struct has them. */
function packFields(fields: Field[]): Uint32Array {
  const words = new Uint32Array(8 * fields.length);
  const floats = new Float32Array(words.buffer);
  let [end, previous] = [0, 0];
  for (const { type, data } of fields) {
    const values = data.length > 0 ? data : [1];
    const alignment = values.length > 2 || previous > 4 ? 4 : values.length;
    const start = alignment * Math.ceil(end / alignment);
    (type === 'float32' ? floats : words).set(values, start);
    [end, previous] = [start + values.length, values.length];
  }
  return words.subarray(0, end);
}

/** What TF.js's stock kernels see of the device, so that their shaders are compiled as ours are. */
function compilingWith(pipelines: Pipelines, { limits }: GPUDevice): GPUDevice {
  const createShaderModule = ({ label = '', code }: GPUShaderModuleDescriptor): Pipeline =>
    pipelines.compile(label, code, '_start');
  const createComputePipeline = ({ compute }: GPUComputePipelineDescriptor): unknown =>
    compute.module;
  return { limits, createShaderModule, createComputePipeline } as unknown as GPUDevice;
}

export class Gpu extends WebGPUBackend {
  readonly commands: Commands;
  readonly formulas: Formulas = new Formulas(this);
  /** How many tensors one shader may bind. */
  readonly mostBindings: number;
  readonly #pipelines = new Trie<Pipeline>();

  constructor(device: GPUDevice, adapter: GPUAdapterInfo, patienceMs: number) {
    super(device, adapter);
    this.commands = new Commands(device, patienceMs);
    this.device = compilingWith(this.commands.pipelines, device);
    this.mostBindings = Math.min(MOST_BINDINGS, device.limits.maxStorageBuffersPerShaderStage);
    this['recordAndSubmit'] = this.#runStockProgram;
    this['releaseResource'] = this.#release;
    this.tensorMap['data'] = new Records('backend', this.tensorMap['data']);
    const { state } = tf.engine();
    if (!(state.tensorInfo instanceof Records)) {
      Object.assign(state, { tensorInfo: new Records('engine', state.tensorInfo) });
    }
  }

  override write(values: tf.BackendValues, shape: number[], dtype: tf.DataType): object {
    const dataId = new DataId();
    this.tensorMap.set(dataId, { dtype, shape, values, refCount: 1, resource: undefined });
    return dataId;
  }

  /** A float32 tensor of undefined contents, for a shader to fill. */
  tensor(shape: number[]): tf.TensorInfo {
    return this.makeTensorInfo(shape, 'float32');
  }

  /** Room for the gradients that a backward kernel has been asked for. */
  gradientsFor<Inputs>({ inputs, wanted }: BackwardCall<Inputs, unknown>): Gradients<Inputs> {
    const gradients: Gradients<Inputs> = {};
    for (const name of wanted) gradients[name] = this.tensor(inputs[name]!.shape);
    return gradients;
  }

  /** Safe as soon as the last shader that uses them has been given to `run`. */
  free(...tensors: (tf.TensorInfo | undefined)[]): void {
    for (const tensor of tensors) if (tensor) this.disposeData(tensor.dataId);
  }

  /** The value of a single number that has not left the processor. */
  knownNumber({ dataId }: tf.TensorInfo): number | undefined {
    const { values } = this.tensorMap.get(dataId);
    return values?.length === 1 ? (values[0] as number) : undefined;
  }

  run(given: Shader): void {
    const shader = given.inline || given.small ? this.formulas.inlined(given) : given;
    const { place, tensors, uniforms, groups, cost } = assemble(shader, this.#pipelines);
    const buffers = tensors.map((tensor) => this.#bufferOf(tensor));
    if (groups === 0) return;
    const { commands } = this;
    place.value ??= commands.pipelines.compile(shader.name, sourceOf(shader) + LIBRARY, 'main');
    commands.dispatch({ pipeline: place.value, buffers, uniforms, groups: grid(groups), cost });
  }

  override uploadToGPU(dataId: object): void {
    this.#bufferOf({ dataId });
  }

  #bufferOf({ dataId }: { dataId: object }): GPUBuffer {
    const data = this.tensorMap.get(dataId);
    if (!data.resource) this.formulas.settle(dataId);
    if (data.resource) return data.resource as GPUBuffer;
    const values = data.values as tf.TypedArray | null | undefined;
    const Type = data.dtype === 'float32' ? Float32Array : Int32Array;
    data.resource = values
      ? this.commands.upload(values instanceof Type ? values : Type.from(values))
      : this.commands.pool.acquire(4 * sizeOf(data), 'output');
    data.values = null!;
    return data.resource;
  }

  /** Unlike TF.js's, this remembers nothing, so a weight that was updated in place reads true. */
  override async read(dataId: object): Promise<tf.BackendValues> {
    this.commands.watchdog.throwIfFailed();
    const data = this.tensorMap.get(dataId);
    if (data.values) return data.values;
    const bytes = await this.commands.download(this.#bufferOf({ dataId }), 4 * sizeOf(data));
    if (data.dtype === 'float32') return new Float32Array(bytes);
    return data.dtype === 'bool' ? Uint8Array.from(new Int32Array(bytes)) : new Int32Array(bytes);
  }

  override readSync(dataId: object): tf.BackendValues {
    const { values } = this.tensorMap.get(dataId);
    if (!values) throw new Error('A tensor on the GPU cannot be read at once: await its data().');
    return values;
  }

  override shouldExecuteOnCPU(inputs: tf.TensorInfo[], most?: number): boolean {
    const computed = inputs.every(({ dataId }) => !this.formulas.has(dataId));
    return computed && super.shouldExecuteOnCPU(inputs, most);
  }

  override memory(): ReturnType<WebGPUBackend['memory']> {
    const { usedBytes, allocatedBytes } = this.commands.pool;
    return { ...super.memory(), numBytesInGPU: usedBytes, numBytesAllocatedInGPU: allocatedBytes };
  }

  override dispose(): void {
    this.commands.device.destroy();
  }

  #release(dataId: object): void {
    this.formulas.forget(dataId);
    const { resource } = this.tensorMap.get(dataId);
    if (resource) this.commands.pool.release(resource as GPUBuffer);
  }

  #runStockProgram(
    program: WebGPUProgram,
    output: tf.TensorInfo,
    inputs: tf.TensorInfo[],
    ownFields: Field[] = [],
  ): void {
    const whole = (data: number[]): Field => ({ type: 'int32', data });
    const size = tf.util.sizeFromShape(program.outputShape);
    const fields = [
      ...[NaN, Infinity].map((value) => ({ type: 'float32', data: [value] })),
      ...[...inputs, output].flatMap(({ shape }) => [
        whole(shape),
        whole(tf.util.computeStrides(shape)),
      ]),
      ...(program.size ? [whole([size / (program.outputComponent ?? 1)])] : []),
      ...(ownFields ?? []),
    ];
    this.commands.dispatch({
      pipeline: program.pipeline as unknown as Pipeline,
      buffers: [output, ...inputs].map((tensor) => this.#bufferOf(tensor)),
      uniforms: packFields(fields),
      groups: program.dispatch,
      cost: 20 * size,
    });
  }
}
