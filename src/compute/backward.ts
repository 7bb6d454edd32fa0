/**
 * The backward pass of a training step. It gives the bits of TF.js's own, whose search of the tape
 * takes time in proportion to the number of variables, which a small model feels.
 */
import * as tf from '@tensorflow/tfjs';
import type { TapeNode } from './shortcuts.ts';

/** Call it within `tf.tidy`. A variable that the loss does not reach has no gradient. */
export function gradientsOf(
  loss: () => tf.Scalar,
  variables: tf.Variable[],
): (tf.Tensor | undefined)[] {
  const { state } = tf.engine();
  const tape = (state.activeTape = [] as TapeNode[]);
  try {
    state.gradientDepth++;
    let y: tf.Scalar;
    try {
      y = tf.tidy(loss);
    } finally {
      state.gradientDepth--;
    }
    const gradients = new Map([[y.id, tf.ones(y.shape) as tf.Tensor]]);
    for (const node of leadingFrom(variables, tape).reverse()) passBack(node, gradients);
    return variables.map(({ id }) => gradients.get(id));
  } finally {
    tape.forEach(empty);
    state.activeTape = null!;
  }
}

/** V8 may allocate nodes among its old objects, where a dead one keeps alive all that it points to. */
function empty(node: TapeNode): void {
  for (const tensor of node.saved ?? []) tensor.dispose();
  node.inputs = node.outputs = node.saved = node.gradient = undefined as never;
}

/** The nodes that a variable has a bearing on, each left with just the inputs through which it has. */
function leadingFrom(variables: tf.Variable[], tape: TapeNode[]): TapeNode[] {
  const reached = new Set(variables.map(({ id }) => id));
  return tape.filter((node) => {
    let inputs: tf.NamedTensorMap | undefined;
    for (const name in node.inputs) {
      if (reached.has(node.inputs[name].id)) (inputs ??= {})[name] = node.inputs[name];
    }
    if (!inputs) return false;
    node.inputs = inputs;
    for (const { id } of node.outputs) reached.add(id);
    return true;
  });
}

function passBack(node: TapeNode, gradients: Map<number, tf.Tensor>): void {
  const dys = node.outputs.map(({ id }) => gradients.get(id)!);
  if (!dys.some(Boolean)) return;
  const ways = node.gradient?.(dys) ?? {};
  for (const name in node.inputs) {
    if (!ways[name]) throw new Error(`${node.kernelName} has no gradient for its input ${name}.`);
    const { id } = node.inputs[name];
    const [earlier, dx] = [gradients.get(id), tf.tidy(ways[name])];
    gradients.set(id, earlier ? tf.add(earlier, dx) : dx);
    earlier?.dispose();
  }
}
