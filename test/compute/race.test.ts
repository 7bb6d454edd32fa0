/** The benchmark's bookkeeping, on made-up engines. */
import { expect, test, vi } from 'vitest';
import { race } from '../../bench/race.ts';

vi.mock('node:timers/promises', () => ({ setTimeout: async () => {} }));

const LOSSES = {
  learning: (lap) => 1 / lap,
  stuck: () => 1,
  diverging: (lap) => (lap > 1 ? NaN : 1),
  zeros: (lap) => (lap > 1 ? 0 : 1),
  crashing() {
    throw new Error('It crashed.');
  },
};

test('engines take turns, and one whose loss does not fall gets an error and no time', async () => {
  const turns = [];
  const laneOf = async ({ engine }) => {
    let lap = 0;
    return {
      async ask(request) {
        if (request.open) return { device: 'made up' };
        turns.push(engine);
        // The first lap compiles, and the fifth meets a noisy neighbour.
        const ms = [1, 5].includes(++lap) ? 900 : 10;
        return { ms, hostMs: 2, dispatches: 7, loss: LOSSES[engine](lap) };
      },
      close: async () => {},
    };
  };
  const engines = Object.keys(LOSSES);
  const entries = engines.map((engine) => ({ engine, workload: { name: 'standard' } }));
  const [learning, ...others] = await race(entries, laneOf);

  expect(turns.slice(0, 9)).toEqual([...engines, ...engines.slice(0, 4)]);
  expect(learning).toMatchObject({ workload: 'standard', ms: 10, hostMs: 2, dispatches: 7 });
  expect(learning.error).toBeUndefined();
  expect(others.map(({ ms, error }) => [ms, error])).toEqual([
    [null, 'The loss did not fall: 1 at first, 1 at last.'],
    [null, 'It gave 1, and then NaN.'],
    [null, 'It gave 1, and then 0.'],
    [null, 'It crashed.'],
  ]);
});
