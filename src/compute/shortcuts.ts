/**
 * Quicker forms of the two methods of TF.js 4.22's engine that every op goes through. They keep the
 * same books, with fewer closures, sets and joined strings. An unusual call goes to TF.js's own.
 */
import * as tf from '@tensorflow/tfjs';

export type TapeNode = NonNullable<ReturnType<typeof tf.engine>['state']['activeTape']>[number];

type Kernel = (
  name: string,
  inputs: tf.NamedTensorMap,
  attrs?: tf.NamedAttrMap,
) => tf.Tensor | tf.Tensor[];

/** What TF.js's types keep private. */
interface Engine extends Pick<
  ReturnType<typeof tf.engine>,
  'state' | 'backend' | 'backendName' | 'endScope' | 'makeTensorFromTensorInfo'
> {
  runKernel: Kernel;
  track(tensor: tf.Tensor): void;
  getTensorsForGradient(name: string, inputs: tf.NamedTensorMap, outputs: tf.Tensor[]): tf.Tensor[];
}

const engine = tf.engine() as unknown as Engine;
const stock: Engine = Object.getPrototypeOf(engine);
let kernels = new Map<string, tf.KernelFunc>();
let kernelsOf: tf.KernelBackend | undefined;

/** A second handle on the same data, which outlives the scope that made `tensor`. */
export function hold(tensor: tf.Tensor): tf.Tensor {
  engine.backend.incRef(tensor.dataId);
  return tf.keep(engine.makeTensorFromTensorInfo(tensor));
}

/** Kernels are registered before their backend starts. */
function kernelFor(name: string, backend: tf.KernelBackend): tf.KernelFunc | undefined {
  if (kernelsOf !== backend) [kernelsOf, kernels] = [backend, new Map()];
  let kernel = kernels.get(name);
  if (!kernel && (kernel = tf.getKernel(name, engine.backendName)?.kernelFunc)) {
    kernels.set(name, kernel);
  }
  return kernel;
}

const tensorOf = (info: tf.TensorInfo): tf.Tensor =>
  'rank' in info ? (info as tf.Tensor) : engine.makeTensorFromTensorInfo(info);

/**
 * TF.js writes `node.gradient = () => …`. V8 puts a closure so assigned among its old objects, from
 * where it keeps a whole step's tensors alive until the next full collection.
 */
function nodeOf(
  kernelName: string,
  inputs: tf.NamedTensorMap,
  outputs: tf.Tensor[],
  attrs: tf.NamedAttrMap,
): TapeNode {
  const id = engine.state.nextTapeNodeId++;
  const config = tf.getGradient(kernelName);
  const saved = config ? engine.getTensorsForGradient(kernelName, inputs, outputs).map(hold) : [];
  const gradient = (given: tf.Tensor[]): ReturnType<tf.GradFunc> => {
    const dys = given.map((dy, i) => dy ?? tf.zeros(outputs[i].shape, outputs[i].dtype));
    return config.gradFunc(dys.length > 1 ? dys : dys[0], saved, attrs);
  };
  return { id, kernelName, inputs, outputs, saved, gradient: config && gradient };
}

const runKernel: Kernel = (name, inputs, attrs) => {
  const { state, backend } = engine;
  const kernel = kernelFor(name, backend);
  // A gradient's own gradient needs what is saved to be on the tape too.
  if (!kernel || state.profiling || state.gradientDepth > 1) {
    return stock.runKernel.call(engine, name, inputs, attrs);
  }
  const recording = state.gradientDepth > 0 && state.kernelDepth === 0;
  let infos: tf.TensorInfo | tf.TensorInfo[];
  state.kernelDepth++;
  try {
    infos = kernel({ inputs, attrs, backend });
  } finally {
    state.kernelDepth--;
  }
  const result = Array.isArray(infos) ? infos.map(tensorOf) : tensorOf(infos);
  if (recording) {
    state.activeTape!.push(nodeOf(name, inputs, Array.isArray(result) ? result : [result], attrs!));
  }
  return result;
};

function endScope(result?: tf.TensorContainer): void {
  if (result !== undefined && !(result instanceof tf.Tensor))
    return stock.endScope.call(engine, result);
  const { state } = engine;
  const { track, id } = state.scopeStack.pop()!;
  for (const tensor of track) if (!tensor.kept && tensor !== result) tensor.dispose();
  state.activeScope = state.scopeStack.at(-1) ?? null!;
  if (result && !result.kept && result.scopeId === id) engine.track(result);
}

/** TF.js writes out the ones in JavaScript, and a GPU would then be sent them. */
const SUM_GRADIENT: tf.GradConfig = {
  kernelName: tf.Sum,
  inputsToSave: ['x'],
  gradFunc(dy, [{ shape }], attrs) {
    const summed = tf.util.parseAxisParam((attrs as unknown as tf.SumAttrs).axis, shape);
    const kept = shape.map((size, axis) => (summed.includes(axis) ? 1 : size));
    return { x: () => tf.mul(tf.reshape(dy as tf.Tensor, kept), tf.fill(shape, 1, 'float32')) };
  },
};

export function takeShortcuts(): void {
  tf.registerGradient(SUM_GRADIENT);
  Object.assign(engine, { runKernel, endScope });
}
