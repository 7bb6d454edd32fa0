/** How long a run would take, from a few real steps of it. */
import type { Backend } from '../compute/backend.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { Resources } from '../models/method.ts';
import type { Settings } from '../settings/schema.ts';
import { yieldToEvents } from '../support/yield.ts';
import { Run } from './run.ts';

/** The first steps also compile shaders and warm up the JIT. */
const WARM_UP = { steps: 4, milliseconds: 400 };
const TIMED = { steps: 12, milliseconds: 800 };

export async function estimateSeconds(
  settings: Settings,
  corpus: Corpus,
  resources: Resources,
  backend: Backend,
  signal?: AbortSignal,
): Promise<number> {
  // Opening such a run would download its encoder, which the user has not yet agreed to.
  if (settings.method === 'split-encoder') {
    const { timeSplitEncoder } = await import('../models/split-encoder/timing.ts');
    return timeSplitEncoder(settings, corpus, resources);
  }
  const run = await Run.open({
    settings: { ...settings, wordVectors: '' },
    styles: corpus.styles,
    checkpoint: null,
    corpus,
    resources,
  });
  const secondsPerStep = async (budget: typeof TIMED): Promise<number> => {
    const start = performance.now();
    let steps = 0;
    while (steps < budget.steps && performance.now() - start < budget.milliseconds) {
      await yieldToEvents();
      signal?.throwIfAborted();
      run.takeStep();
      await backend.caughtUp();
      steps++;
    }
    return (performance.now() - start) / 1000 / steps;
  };
  try {
    await secondsPerStep(WARM_UP);
    return (await secondsPerStep(TIMED)) * settings.steps;
  } finally {
    run.dispose();
  }
}
