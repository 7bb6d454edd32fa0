import { afterEach, expect, test, vi } from 'vitest';
import { range } from '../../src/support/arrays.ts';
import { DeviceError, DivergenceError } from '../../src/support/errors.ts';
import {
  EMPTY_HISTORY,
  MAX_FRAMES,
  MAX_LOSS_POINTS,
  withFrame,
  withLosses,
} from '../../src/storage/history.ts';
import { train } from '../../src/engine/loop.ts';
import { Pace } from '../../src/engine/pace.ts';
import { openSaved, tinyRun } from '../support/tiny-run.ts';

afterEach(() => vi.restoreAllMocks());

/** Trains a tiny run on a clock that moves only when told to. */
async function trainOnClock({ settings = {}, stepMs = () => 1000, saveMs = 0, ...hooks }) {
  const run = await openSaved(await tinyRun({ steps: 60, ...settings }));
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const seen = { saves: [], paces: [] };
  seen.error = await train(run, {
    caughtUp: async () => {},
    onLosses() {},
    afterStep(pace) {
      seen.paces.push(pace);
      now += stepMs(run.step);
    },
    async save({ step }) {
      seen.saves.push(step);
      now += saveMs;
    },
    ...hooks,
  }).catch((error) => error);
  run.dispose();
  return { ...seen, step: run.step };
}

test('saves every ten seconds, and at the end', async () => {
  expect((await trainOnClock({ until: 35 })).saves).toEqual([11, 21, 31, 35]);
});

test('a slow save comes less often, but within ten times its length', async () => {
  expect((await trainOnClock({ saveMs: 4000 })).saves).toEqual([11, 21, 53, 60]);
});

test('the pace ignores a sleep', async () => {
  const { paces } = await trainOnClock({ stepMs: (step) => (step === 20 ? 3_600_000 : 100) });
  expect(paces.slice(3)).toEqual(range(57).map(() => 0.1));
});

test('the pace of a model whose steps are all slow is not taken for sleep', () => {
  const pace = new Pace();
  for (const duration of [30_000, 60_000, 30_000]) pace.note(duration);
  expect(pace.secondsPerStep).toBe(40);
});

test('a step does not wait for the device, but only a few are ever ahead of it', async () => {
  let [asked, answered, mostAhead] = [0, 0, 0];
  const caughtUp = async () => {
    mostAhead = Math.max(mostAhead, ++asked - answered);
    for (let turn = 0; turn < 20; turn++) await new Promise(setImmediate);
    answered++;
  };
  await trainOnClock({ until: 20, stepMs: () => 0, caughtUp });
  expect(mostAhead).toBe(5);
});

test('nothing is saved after the device has failed', async () => {
  let calls = 0;
  const caughtUp = async () => {
    if (++calls > 20) throw new DeviceError('Lost.');
  };
  const { error, saves } = await trainOnClock({ caughtUp });
  expect(error).toBeInstanceOf(DeviceError);
  expect(saves).toEqual([11]);
});

test('a run that diverges stops, and is not saved', async () => {
  const saved = await tinyRun({ steps: 60 });
  for (const { data } of Object.values(saved.checkpoint.method.weights)) data.fill(1e30);
  const save = vi.fn();
  const hooks = { caughtUp: async () => {}, onLosses() {}, afterStep() {}, save };
  await expect(train(await openSaved(saved), hooks)).rejects.toThrow(DivergenceError);
  expect(save).not.toHaveBeenCalled();
});

test('a long history stays bounded, evenly spread, and keeps both its ends', () => {
  let history = EMPTY_HISTORY;
  for (const step of range(5000)) history = withLosses(withFrame(history, { step }), { step });
  for (const [items, limit] of [
    [history.frames, MAX_FRAMES],
    [history.losses, MAX_LOSS_POINTS],
  ]) {
    const steps = items.map(({ step }) => step);
    expect([steps.length, steps[0], steps.at(-1)]).toEqual([limit, 0, 4999]);
    const widestGap = Math.max(...steps.slice(1).map((step, i) => step - steps[i]));
    expect(widestGap).toBeLessThanOrEqual((2 * 5000) / limit);
  }
});
