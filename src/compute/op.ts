/**
 * Declares a fused op: a TF.js kernel with a gradient, which each backend implements.
 * This file, backward.ts and shortcuts.ts alone lean on how TF.js 4.22 keeps its gradient tape.
 */
import * as tf from '@tensorflow/tfjs';
import { hold, type TapeNode } from './shortcuts.ts';

type TensorInfo = tf.TensorInfo;

/** An op's inputs, by name. The optional ones may be null. */
export type Tensors<Needed extends string, Optional extends string = never> = Record<
  Needed,
  tf.Tensor
> &
  Record<Optional, tf.Tensor | null>;

/** The shape that each input must have, as float32 unless it says otherwise, and the output's. */
type Shapes<Inputs> = Record<keyof Inputs, number[] | { int32: number[] }> & { output: number[] };

/** An op's inputs as a kernel sees them. An absent input is null. */
export type Infos<Inputs> = {
  [Name in keyof Inputs]: null extends Inputs[Name] ? TensorInfo | null : TensorInfo;
};

export interface ForwardCall<Inputs, Attrs> {
  inputs: Infos<Inputs>;
  attrs: Attrs;
  /** The shape of the float32 output. */
  shape: number[];
  /** Whether `backward` may follow. If not, nothing need be saved. */
  recording: boolean;
}

export interface ForwardResult {
  output: TensorInfo;
  /** New tensors that this backend's `backward` wants again. The caller frees them. */
  saved?: TensorInfo[];
}

export interface BackwardCall<Inputs, Attrs> {
  inputs: Infos<Inputs>;
  attrs: Attrs;
  output: TensorInfo;
  saved: TensorInfo[];
  /** The gradient of the loss with respect to `output`. Shared, so never written to. */
  dy: TensorInfo;
  /** The inputs whose gradients somebody needs: never a frozen weight or a constant. */
  wanted: ReadonlySet<keyof Inputs>;
}

/** A new tensor, shaped like its input, for each wanted input and for no other. */
export type Gradients<Inputs> = { [Name in keyof Inputs]?: TensorInfo };

export interface Kernels<Inputs, Attrs, Backend> {
  forward(call: ForwardCall<Inputs, Attrs>, backend: Backend): ForwardResult;
  /** Absent from an op without a gradient. */
  backward?(call: BackwardCall<Inputs, Attrs>, backend: Backend): Gradients<Inputs>;
}

export class Op<Inputs extends Record<keyof Inputs, tf.Tensor | null>, Attrs = null> {
  /** In lower camel case, which no kernel of TF.js's own has. */
  readonly name: string;
  readonly #backwardName: string;
  readonly #shapesOf: (inputs: Inputs, attrs: Attrs) => Shapes<Inputs>;

  constructor(name: string, shapesOf: (inputs: Inputs, attrs: Attrs) => Shapes<Inputs>) {
    this.name = name;
    this.#shapesOf = shapesOf;
    this.#backwardName = `${name}Backward`;
  }

  implement<Backend>(backendName: string, kernels: Kernels<Inputs, Attrs, Backend>): void {
    registerKernel(this.name, backendName, (call: ForwardCall<Inputs, Attrs>, backend: Backend) => {
      const { output, saved = [] } = kernels.forward(call, backend);
      return [output, ...saved];
    });
    const { backward } = kernels;
    if (!backward) return;
    registerKernel(
      this.#backwardName,
      backendName,
      (call: BackwardCall<Inputs, Attrs>, backend: Backend) => {
        const gradients = backward(call, backend);
        return [...call.wanted].map((name) => {
          const gradient = gradients[name];
          if (!gradient) throw new Error(`${this.name} has no gradient for ${String(name)}.`);
          return gradient;
        });
      },
    );
  }

  run(inputs: Inputs, attrs: Attrs): tf.Tensor {
    const engine = tf.engine();
    const { gradientDepth, kernelDepth } = engine.state;
    const recording = gradientDepth > 0 && kernelDepth === 0;
    const shapes = this.#shapesOf(inputs, attrs);
    const call = { inputs, attrs, shape: shapes.output, recording };
    const present: tf.NamedTensorMap = {};
    for (const name in inputs) {
      const x = inputs[name];
      if (x === null) continue;
      this.#check(name, x, shapes[name]);
      present[name] = x;
    }
    const [output, ...saved] = runKernel(this.name, call, present);
    if (recording) this.#record(engine.state.activeTape!.at(-1)!, call, output, saved);
    for (const tensor of saved) tensor.dispose();
    return output;
  }

  /** Holds all that the backward kernel needs, and has the tape's node call it. */
  #record(
    node: TapeNode,
    { inputs, attrs }: { inputs: Inputs; attrs: Attrs },
    result: tf.Tensor,
    kept: tf.Tensor[],
  ): void {
    const held = { ...inputs };
    for (const name in inputs) held[name] &&= holdUntilBackward(node, inputs[name]!) as never;
    const output = holdUntilBackward(node, result);
    const saved = kept.map((tensor) => holdUntilBackward(node, tensor));
    const kernel = this.#backwardName;
    // TF.js would fill a gradient of zeros for each further output.
    node.outputs = [result];
    // By the time of the call, the node lists only the inputs that matter.
    function gradient(this: TapeNode, [dy]: tf.Tensor[]): Record<string, () => tf.Tensor> {
      const names = Object.keys(this.inputs);
      const wanted = new Set(names);
      const gradients = runKernel(kernel, { inputs: held, attrs, output, saved, dy, wanted });
      for (const tensor of node.saved!) tensor.dispose();
      return Object.fromEntries(names.map((name, i) => [name, () => gradients[i]]));
    }
    // Named first, for the reason that `nodeOf` in shortcuts.ts gives.
    node.gradient = gradient;
  }

  /** Kernels index raw memory, so a wrong shape must stop before it reaches one. */
  #check(name: string, x: tf.Tensor, wanted: number[] | { int32: number[] }): void {
    const [dtype, shape] = 'int32' in wanted ? ['int32', wanted.int32] : ['float32', wanted];
    if (x.dtype === dtype && tf.util.arraysEqual(x.shape, shape)) return;
    throw new Error(
      `${this.name}: ${name} must be ${dtype} [${shape}], not ${x.dtype} [${x.shape}].`,
    );
  }
}

function holdUntilBackward(node: TapeNode, tensor: tf.Tensor): tf.Tensor {
  const held = hold(tensor);
  node.saved?.push(held);
  return held;
}

// A whole call travels as one TF.js attribute; these three functions pack and unpack it.

const unpack = <Call>(attrs: tf.NamedAttrMap | undefined): Call => attrs?.call as Call;

export function registerKernel<Call, Backend>(
  kernelName: string,
  backendName: string,
  kernel: (call: Call, backend: Backend) => TensorInfo[],
): void {
  tf.registerKernel({
    kernelName,
    backendName,
    kernelFunc: ({ attrs, backend }) => kernel(unpack(attrs), backend as Backend),
  });
}

export function runKernel(name: string, call: object, inputs: tf.NamedTensorMap = {}): tf.Tensor[] {
  return tf.engine().runKernel<tf.Tensor[]>(name, inputs, { call } as tf.NamedAttrMap);
}
