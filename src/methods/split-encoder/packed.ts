/** Rows of floats at half their size: each is 16-bit integers and a scale, good to 1 part in 65,000. */
import * as tf from '@tensorflow/tfjs';

export interface Packed {
  scales: Float32Array;
  values: Int16Array;
}

const LARGEST = 32_767;

export function packedBytes(rows: number, width: number): number {
  return rows * (4 + 2 * width);
}

export function pack(floats: Float32Array, width: number): Packed {
  const scales = new Float32Array(floats.length / width);
  const values = new Int16Array(floats.length);
  for (let row = 0; row < scales.length; row++) {
    const [start, end] = [row * width, (row + 1) * width];
    let peak = 0;
    for (let i = start; i < end; i++) peak = Math.max(peak, Math.abs(floats[i]));
    scales[row] = peak / LARGEST;
    for (let i = start; i < end; i++) values[i] = Math.round(floats[i] / scales[row]);
  }
  return { scales, values };
}

/** Laid out as pretrained/bundles.ts has it: [tokens, width]. */
export function unpack(bundled: readonly (readonly Packed[])[], width: number): tf.Tensor {
  const slots = bundled.flatMap((sentences) => {
    const time = Math.max(...sentences.map(({ scales }) => scales.length));
    return sentences.map((sentence) => ({ ...sentence, size: time * width }));
  });
  const floats = new Float32Array(slots.reduce((sum, { size }) => sum + size, 0));
  let offset = 0;
  for (const { scales, values, size } of slots) {
    scales.forEach((scale, row) => {
      for (let i = row * width; i < (row + 1) * width; i++) floats[offset + i] = values[i] * scale;
    });
    offset += size;
  }
  return tf.tensor2d(floats, [floats.length / width, width]);
}

/** For sentences of one row each: all the scales, then all the values. */
export function toBytes(sentences: readonly Packed[], width: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(packedBytes(sentences.length, width));
  viewsOf(bytes.buffer, sentences.length, width).forEach((view, i) => {
    view.scales.set(sentences[i].scales);
    view.values.set(sentences[i].values);
  });
  return bytes;
}

export function viewsOf(buffer: ArrayBuffer, count: number, width: number): Packed[] {
  return Array.from({ length: count }, (_, i) => ({
    scales: new Float32Array(buffer, 4 * i, 1),
    values: new Int16Array(buffer, 4 * count + 2 * width * i, width),
  }));
}
