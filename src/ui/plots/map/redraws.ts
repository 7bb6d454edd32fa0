/**
 * Maps take turns, one to an animation frame, so that no frame is long however many there are.
 * Two maps still get thirty redraws a second each, which looks smooth.
 */

/** A fast screen gets no more redraws than one of 60 Hz: the rest is left to training. */
const LEAST_GAP_MS = 14;

const waiting = new Set<() => void>();
let request = 0;
let lastAt = 0;

function onFrame(now: number): void {
  const redraw = waiting.values().next().value;
  request = redraw ? requestAnimationFrame(onFrame) : 0;
  if (!redraw || now - lastAt < LEAST_GAP_MS) return;
  lastAt = now;
  waiting.delete(redraw);
  redraw();
}

/** One that already waits keeps its place. */
export function requestRedraw(redraw: () => void): void {
  waiting.add(redraw);
  request ||= requestAnimationFrame(onFrame);
}

export function cancelRedraw(redraw: () => void): void {
  waiting.delete(redraw);
}
