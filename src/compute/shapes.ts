/** Shape arithmetic and checks that the ops share. */
import * as tf from '@tensorflow/tfjs';

interface Shaped {
  shape: number[];
}

export function sizeOf({ shape }: Shaped): number {
  return tf.util.sizeFromShape(shape);
}

/** The length of the last axis. */
export function widthOf({ shape }: Shaped): number {
  return shape[shape.length - 1];
}

/** How many vectors there are along the last axis. */
export function rowsOf({ shape }: Shaped): number {
  return tf.util.sizeFromShape(shape.slice(0, -1));
}

/** Kernels index raw memory, so a wrong shape must stop before it reaches one. */
export function expectShape(
  what: string,
  tensor: tf.Tensor | null,
  shape: number[],
  dtype: tf.DataType = 'float32',
): void {
  if (!tensor || (tensor.dtype === dtype && tf.util.arraysEqual(tensor.shape, shape))) return;
  throw new Error(`${what} must be ${dtype} [${shape}], not ${tensor.dtype} [${tensor.shape}].`);
}

/** The same data, perhaps under another shape. Not a spread: TF.js would take the copy for a whole tensor. */
export function alias(tensor: tf.TensorInfo, shape = tensor.shape): tf.TensorInfo {
  return { dataId: tensor.dataId, dtype: tensor.dtype, shape };
}
