/** Shape arithmetic that the ops share. */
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

/** The same data, perhaps under another shape. Not a spread: TF.js would take the copy for a whole tensor. */
export function alias(tensor: tf.TensorInfo, shape = tensor.shape): tf.TensorInfo {
  return { dataId: tensor.dataId, dtype: tensor.dtype, shape };
}
