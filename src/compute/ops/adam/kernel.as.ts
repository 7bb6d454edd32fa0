/** Clip-and-Adam, as op.ts gives it. An item is a stretch of one tensor. */
import { dot } from '../../wasm/rows.as';
import {
  all,
  at,
  div,
  floatAt,
  Floats,
  flushed,
  get,
  intAt,
  Ints,
  madd,
  mul,
  only,
  put,
  setFloat,
  sub,
} from '../../wasm/simd.as';

/** The columns of the table of stretches: four addresses and a length. */
enum Stretch {
  Weight,
  Gradient,
  Mean,
  Variance,
  Size,
  Columns,
}

export function gradientSquares(from: i32, to: i32, stretches: Ints, squares: Floats): void {
  for (let item = from; item < to; item++) {
    const stretch = at(stretches, item * Stretch.Columns);
    const gradient = intAt(stretch, Stretch.Gradient);
    setFloat(squares, item, dot(gradient, gradient, intAt(stretch, Stretch.Size)));
  }
}

/** What the gradients must be multiplied by. There is one item. */
export function clippingScale(
  from: i32,
  to: i32,
  squares: Floats,
  count: i32,
  clip: f64,
  scale: Floats,
): void {
  let sum: f64 = 0;
  for (let i = 0; i < count; i++) sum += floatAt(squares, i);
  setFloat(scale, 0, f32(min(1, clip / (sqrt(sum) + 1e-6))));
}

export function adam(
  from: i32,
  to: i32,
  stretches: Ints,
  stepSizes: Floats,
  scale: Floats,
  beta1: f32,
  beta2: f32,
  meanRate: f32,
  varianceRate: f32,
  epsilon: f32,
  decay: f32,
  varianceScale: f32,
): void {
  const factor = all(floatAt(scale, 0));
  for (let item = from; item < to; item++) {
    const stretch = at(stretches, item * Stretch.Columns);
    const weights = intAt(stretch, Stretch.Weight);
    const gradients = intAt(stretch, Stretch.Gradient);
    const means = intAt(stretch, Stretch.Mean);
    const variances = intAt(stretch, Stretch.Variance);
    const size = intAt(stretch, Stretch.Size);
    const stepSize = floatAt(stepSizes, item);
    // Tensors and their moments are padded to whole vectors.
    for (let i = 0; i < size; i += 4) {
      const g = mul(only(get(gradients, i), size - i, all(0)), factor);
      // Squaring a tiny gradient, or the decay of a rare word's moments, would end in denormals.
      const large = v128.andnot(g, f32x4.lt(f32x4.abs(g), all(1e-16)));
      const mean = flushed(madd(g, all(meanRate), mul(get(means, i), all(beta1))));
      const square = mul(large, large);
      const variance = flushed(madd(square, all(varianceRate), mul(get(variances, i), all(beta2))));
      const deviation = madd(f32x4.sqrt(variance), all(varianceScale), all(epsilon));
      const change = div(mul(mean, all(stepSize)), deviation);
      put(means, i, mean);
      put(variances, i, variance);
      put(weights, i, sub(mul(get(weights, i), all(decay)), change));
    }
  }
}
