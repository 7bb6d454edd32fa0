/** TF.js's own wasm backend, with the two patches that it needs to train. Browsers only. */
import * as tf from '@tensorflow/tfjs';
import { getThreadsCount, setThreadsCount, setWasmPaths } from '@tensorflow/tfjs-backend-wasm';

/** Without it, no embedding has a gradient. */
function addSegmentSum(): void {
  tf.registerKernel({
    kernelName: tf.UnsortedSegmentSum,
    backendName: 'wasm',
    kernelFunc({ inputs, attrs }) {
      const { x, segmentIds } = inputs as Record<string, tf.Tensor>;
      const [values, ids] = [x.dataSync(), segmentIds.dataSync()];
      const [segments, width] = [attrs!.numSegments as number, x.size / ids.length];
      const sums = new Float32Array(segments * width);
      for (let row = 0; row < ids.length; row++) {
        for (let i = 0; i < width; i++) sums[ids[row] * width + i] += values[row * width + i];
      }
      const shape = [segments, ...x.shape.slice(1)];
      return { dataId: tf.backend().write(sums, shape, 'float32'), shape, dtype: 'float32' };
    },
  });
}

/** A product with a transposed operand, as every gradient is, would take a scalar loop. */
function transposeBeforeProducts(): void {
  const [product, transpose] = [tf.BatchMatMul, tf.Transpose].map((name) =>
    tf.getKernel(name, 'wasm'),
  );
  tf.unregisterKernel(tf.BatchMatMul, 'wasm');
  tf.registerKernel({
    ...product,
    kernelFunc({ inputs, attrs, backend }) {
      const made: tf.TensorInfo[] = [];
      const operand = (x: tf.TensorInfo, flip: unknown): tf.TensorInfo => {
        if (!flip) return x;
        const perm = x.shape.map((_, axis) => axis);
        perm.push(...perm.splice(-2).toReversed());
        made.push(
          transpose.kernelFunc({ inputs: { x }, attrs: { perm }, backend }) as tf.TensorInfo,
        );
        return made.at(-1)!;
      };
      const result = product.kernelFunc({
        inputs: {
          a: operand(inputs.a!, attrs!.transposeA),
          b: operand(inputs.b!, attrs!.transposeB),
        },
        attrs: { transposeA: false, transposeB: false },
        backend,
      });
      for (const { dataId } of made) tf.backend().disposeData(dataId);
      return result;
    },
  });
}

export async function startWasm(threads: number): Promise<string> {
  setWasmPaths(`${location.origin}/packages/@tensorflow/tfjs-backend-wasm/dist/`);
  setThreadsCount(threads);
  addSegmentSum();
  transposeBeforeProducts();
  if (!(await tf.setBackend('wasm'))) throw new Error('TF.js cannot start wasm.');
  return `${getThreadsCount()} of ${threads} threads`;
}
