import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EMPTY_HISTORY } from '../../src/storage/history.ts';
import { newRow } from '../../src/storage/runs.ts';
import { applyEvent, viewOf } from '../../src/studio/run-events.ts';

const STEPS = 10;
const ROW = newRow({ id: 'a', name: 'A', settings: { steps: STEPS } });

const after = (...events) => events.reduce(applyEvent, viewOf(ROW, false));
const marked = (marks) => ({ type: 'marked', marks });
const listed = (changes, watched = false) => ({
  type: 'listed',
  row: { ...ROW, ...changes },
  watched,
});
const measured = (step) => ({ type: 'measured', frame: { step }, sample: [] });
const advanced = (step) => ({
  type: 'advanced',
  advance: { step, nextPhase: 'all', secondsLeft: 5, points: [{ step, losses: { loss: step } }] },
});
const READ = { type: 'historyRead', history: EMPTY_HISTORY };
const stepsOf = (items) => items.map(({ step }) => step);

describe('a run', () => {
  test.each([
    ['paused', []],
    ['queued', [marked({ queuedAt: 1 })]],
    ['preparing', [marked({ queuedAt: 1 }), { type: 'preparing' }]],
    ['training', [{ type: 'training' }, advanced(STEPS)]],
    [
      'finished',
      [marked({ queuedAt: 1 }), { type: 'training' }, advanced(STEPS), { type: 'stopped' }],
    ],
    ['failed', [marked({ queuedAt: 1, failure: 'No.' })]],
    ['watching', [{ type: 'preparing' }, { type: 'watched', watched: true }]],
  ])('is %s', (status, events) => expect(after(...events).status).toBe(status));

  test('that has been saved elsewhere takes its row, and must read its history again', () => {
    const saved = { step: 4, savedAt: 1, losses: { loss: 4 } };
    expect(after(READ, listed(saved))).toMatchObject({ ...saved, history: null });
    expect(after(READ, listed({ queuedAt: 1 })).history).toEqual(EMPTY_HISTORY);
  });

  test("that is watched keeps its writer's newer step, until the writer lets go", () => {
    const events = [listed({}, true), READ, advanced(6), listed({ step: 4, savedAt: 1 }, true)];
    expect(after(...events, { type: 'rolledBack' })).toMatchObject({ step: 6, secondsLeft: 5 });
    expect(after(...events, listed({ step: 4, savedAt: 1 }))).toMatchObject({
      step: 4,
      secondsLeft: null,
    });
  });

  test('leaves out stored frames that are ahead of its checkpoint', () => {
    const history = { ...EMPTY_HISTORY, frames: [{ step: 0 }, { step: 4 }, { step: 6 }] };
    const run = after(listed({ step: 4, savedAt: 1 }), { type: 'historyRead', history });
    expect(stepsOf(run.history.frames)).toEqual([0, 4]);
  });
});

describe('whatever happens', () => {
  const OPTIONS = { seed: 1, numRuns: 500 };
  const step = fc.integer({ min: 0, max: STEPS });
  const event = fc.oneof(
    fc
      .constantFrom('preparing', 'training', 'stopped', 'rolledBack', 'closed', 'rowRefused')
      .map((type) => ({ type })),
    fc
      .constantFrom({ queuedAt: 1 }, { queuedAt: null }, { failure: 'No.' }, { failure: null })
      .map(marked),
    fc.tuple(step, fc.boolean()).map(([step, watched]) => listed({ step, savedAt: step }, watched)),
    fc.record({ type: fc.constantFrom('saved', 'checkpointRefused'), step, savedAt: step }),
    fc.constant(READ),
    step.map(advanced),
    step.map(measured),
  );
  const events = fc.array(event, { maxLength: 40, size: 'max' });

  test('an event leaves the old record as it was, and changes nothing if it comes twice', () => {
    const property = fc.property(events, event, (earlier, last) => {
      const run = after(...earlier);
      const copy = structuredClone(run);
      const once = applyEvent(run, last);
      expect(run).toEqual(copy);
      expect(applyEvent(once, last)).toEqual(once);
    });
    fc.assert(property, OPTIONS);
  });

  test('rolling back keeps all that came up to the checkpoint, and nothing after it', () => {
    const property = fc.property(
      events,
      fc.integer({ min: 0, max: STEPS - 1 }),
      (earlier, step) => {
        const own = [{ type: 'watched', watched: false }, READ, { type: 'checkpointRead', step }];
        const ahead = after(...earlier, ...own, advanced(STEPS), measured(STEPS));
        const back = applyEvent(ahead, { type: 'rolledBack' });
        expect(back.step).toBe(step);
        expect(back.status).not.toBe('finished');
        for (const part of ['frames', 'losses']) {
          expect(stepsOf(back.history[part])).toEqual(
            stepsOf(ahead.history[part]).filter((at) => at <= step),
          );
        }
      },
    );
    fc.assert(property, OPTIONS);
  });
});
