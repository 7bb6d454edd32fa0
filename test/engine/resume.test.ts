/** What must hold for every method, whatever is inside it. */
import { describe, expect, test, vi } from 'vitest';
import { PRESETS } from '../../src/methods/presets.ts';
import { readRunFile, writeRunFile } from '../../src/storage/run-file.ts';
import { DivergenceError } from '../../src/support/errors.ts';
import { train } from '../../src/engine/loop.ts';
import { rewrite } from '../../src/engine/rewrite.ts';
import { filesOf, resourcesOf, TINY_BERT, TINY_T5 } from '../pretrained/support.ts';
import { openSaved, tinyRun } from '../support/tiny-run.ts';

const [bert, t5] = [TINY_BERT, TINY_T5].map(filesOf);
const resources = {
  ...resourcesOf(bert),
  modelFile: async (model, file) => (model === 'tiny-t5' ? t5 : bert)[file] ?? null,
};
const QUIET = { caughtUp: async () => {}, onLosses() {}, afterStep() {} };

async function trained(saved, hooks = {}) {
  const run = await openSaved(saved, resources);
  let checkpoint;
  const afterStep = () => hooks.between?.(run);
  await train(run, { ...QUIET, afterStep, save: async (state) => (checkpoint = state), ...hooks });
  run.dispose();
  return readRunFile(writeRunFile({ ...saved, checkpoint }), 'run');
}

describe.each(Object.keys(PRESETS))('%s', (preset) => {
  const start = () =>
    tinyRun({ preset, resources, steps: 6, dropout: 0.1, encoder: 'tiny', baseModel: 'tiny-t5' });

  test('ends the same, however it is stopped and whatever it is asked on the way', async () => {
    const unbroken = await trained(await start());
    const between = async (run) => {
      await run.model.encode(['So a dog finds bread.']);
      await rewrite(run, ['So a dog finds bread.'], { kind: 'style', style: 1, sample: 3 });
    };
    const stopped = await trained(await start(), { until: 3, between });
    expect(stopped.checkpoint.step).toBe(3);
    expect((await trained(stopped)).checkpoint).toEqual(unbroken.checkpoint);
  });

  test('is not saved once it has diverged', async () => {
    const saved = await start();
    const { weights, optimiser } = saved.checkpoint.method;
    for (const name in weights) if (`${name}.means` in optimiser) weights[name].data.fill(NaN);
    const save = vi.fn();
    await expect(trained(saved, { save })).rejects.toThrow(DivergenceError);
    expect(save).not.toHaveBeenCalled();
  });
});
