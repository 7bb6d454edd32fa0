import { afterEach, expect, test, vi } from 'vitest';
import { PacedFraming } from '../../src/engine/framing.ts';

afterEach(() => vi.restoreAllMocks());

/** The steps that get a frame, when a step takes 50 ms. */
async function framesOf(steps, analyse) {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const framing = new PacedFraming(steps, analyse);
  const frames = [];
  for (let step = 0; step < steps; step++, now += 50) {
    if (step > 0 && !framing.isDue(step, steps)) continue;
    await framing.take(async () => ({ step }));
    frames.push(step);
  }
  return frames;
}

test('frames that cost nothing come at every stride', async () => {
  expect(await framesOf(1200, async () => 0)).toHaveLength(120);
});

test('frames that are dear still follow the start of a run, and never leave a wide gap', async () => {
  const frames = await framesOf(1200, async () => 1e9);
  expect(frames.slice(0, 7)).toEqual([0, 10, 30, 50, 80, 120, 180]);
  expect(Math.max(...frames.slice(1).map((step, i) => step - frames[i]))).toBe(120);
});

test('no frame is taken while the last is being measured', async () => {
  expect(await framesOf(1200, () => new Promise(() => {}))).toEqual([0]);
});
