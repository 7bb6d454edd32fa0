/**
 * Firefox looks for finished GPU work on a 100 ms timer, and also at each submit. So while a read is
 * awaited, it is given empty ones. https://bugzilla.mozilla.org/show_bug.cgi?id=1870699
 */
import { yieldToEvents } from '../../support/progress.ts';

const GAP_MS = 0.5;
/** After this long a wait is on the GPU's work, and a timer's coarser beat will do. */
const EAGER_MS = 10;

/** Gives the function to call as each wait begins. */
export function hurryFirefox(device: GPUDevice, isWaiting: () => boolean): () => void {
  if (!navigator.userAgent.includes('Firefox/')) return () => {};
  let eagerUntil = 0;
  let nudging = false;

  async function nudge(): Promise<void> {
    nudging = true;
    for (let nudgedAt = 0; isWaiting();) {
      if (performance.now() - nudgedAt >= GAP_MS) {
        device.queue.submit([device.createCommandEncoder().finish()]);
        nudgedAt = performance.now();
      }
      await (nudgedAt < eagerUntil ? yieldToEvents() : new Promise((wake) => setTimeout(wake)));
    }
    nudging = false;
  }

  return () => {
    eagerUntil = performance.now() + EAGER_MS;
    if (!nudging) void nudge();
  };
}
