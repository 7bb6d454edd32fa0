/** How long a run would take, from a few real steps of it, each with a read of its losses. */
import type { Corpus } from '../corpus/corpus.ts';
import { methodOf } from '../methods/index.ts';
import type { Settings } from '../methods/settings.ts';
import { yieldToEvents } from '../support/progress.ts';
import { Learner } from './learner.ts';
import type { Host } from './run.ts';

/** The first steps also compile shaders and warm up the JIT. */
const WARM_UP = { least: 2, most: 6, milliseconds: 500 };
const TIMED = { least: 3, most: 12, milliseconds: 800 };

export async function estimateSeconds(
  settings: Settings,
  corpus: Corpus,
  { backend, resources }: Host,
  signal?: AbortSignal,
): Promise<number> {
  // Opening such a run would download its encoder, which the user has not yet agreed to.
  const own = methodOf(settings).estimateSeconds;
  if (own) return own(settings, corpus, resources);
  const run = await Learner.open({
    settings,
    timingOnly: true,
    styles: corpus.styles,
    checkpoint: null,
    corpus,
    resources,
  });
  const secondsPerStep = async (budget: typeof TIMED): Promise<number> => {
    const deadline = performance.now() + budget.milliseconds;
    const durations: number[] = [];
    while (durations.length < (performance.now() < deadline ? budget.most : budget.least)) {
      await yieldToEvents();
      signal?.throwIfAborted();
      const start = performance.now();
      run.takeStep();
      await Promise.all([backend.caughtUp(), run.model.readLosses()]);
      durations.push(performance.now() - start);
    }
    // The median, since a page that is still loading holds some steps up.
    return durations.sort((a, b) => a - b)[durations.length >> 1] / 1000;
  };
  try {
    await secondsPerStep(WARM_UP);
    return (await secondsPerStep(TIMED)) * settings.steps;
  } finally {
    run.dispose();
  }
}
