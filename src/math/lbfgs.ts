/** Limited-memory BFGS with a backtracking line search, for smooth convex losses. */
import { addScaled, dot } from './matrix.ts';

const MEMORY = 10;
const SUFFICIENT_DECREASE = 1e-4;
const SHORTEST_STEP = 1e-3;
const TOLERANCE = 1e-4;

export type Objective = (point: Float64Array) => { loss: number; gradient: Float64Array };

interface Move {
  step: Float64Array;
  gradientChange: Float64Array;
}

/** A guess at the inverse Hessian, times a vector. */
type Preconditioner = (vector: Float64Array) => Float64Array;

/** Stops once no component of the gradient exceeds the tolerance. */
export function minimise(
  objective: Objective,
  precondition: Preconditioner,
  start: Float64Array,
  iterations: number,
): Float64Array {
  const moves: Move[] = [];
  let point = start;
  let here = objective(point);
  for (let i = 0; i < iterations && here.gradient.some((g) => Math.abs(g) > TOLERANCE); i++) {
    const direction = newtonDirection(here.gradient, moves, precondition);
    const slope = dot(direction, here.gradient);
    for (let length = 1; ; length /= 2) {
      if (length < SHORTEST_STEP) return point;
      const step = direction.map((d) => -length * d);
      const next = point.map((x, j) => x + step[j]);
      const there = objective(next);
      if (!(there.loss <= here.loss - SUFFICIENT_DECREASE * length * slope)) continue;
      const gradientChange = there.gradient.map((g, j) => g - here.gradient[j]);
      if (dot(step, gradientChange) > 0) moves.push({ step, gradientChange });
      if (moves.length > MEMORY) moves.shift();
      point = next;
      here = there;
      break;
    }
  }
  return point;
}

/** The two-loop recursion: the gradient times the inverse Hessian that the moves imply. */
function newtonDirection(
  gradient: Float64Array,
  moves: Move[],
  precondition: Preconditioner,
): Float64Array {
  const direction = gradient.slice();
  const shares = moves.toReversed().map(({ step, gradientChange }) => {
    const share = dot(step, direction) / dot(step, gradientChange);
    addScaled(direction, -share, gradientChange);
    return share;
  });
  const last = moves.at(-1);
  const scale = last
    ? dot(last.step, last.gradientChange) /
      dot(last.gradientChange, precondition(last.gradientChange))
    : 1;
  const scaled = precondition(direction).map((d) => scale * d);
  for (const { step, gradientChange } of moves) {
    const correction = dot(gradientChange, scaled) / dot(step, gradientChange);
    addScaled(scaled, shares.pop()! - correction, step);
  }
  return scaled;
}
