/** Which losses a step takes, and how fast it learns. */
import type { SplitSettings } from './settings.ts';

export type Phase = 'discriminator' | 'discrimination' | 'similarity' | 'encoder' | 'settling';

export function phasesAt(step: number, settings: SplitSettings, epochSteps: number): Phase[] {
  if (settings.schedule === 'together') {
    return [step < firstSettlingStep(settings) ? 'encoder' : 'settling', 'discriminator'];
  }

  // Algorithm 1.
  const epoch = Math.floor(step / epochSteps);
  if (epoch < settings.pretrainingEpochs || epoch % 2 === 1) return ['discriminator'];
  return [(step % epochSteps) % 2 === 1 ? 'discrimination' : 'similarity'];
}

const WARM_UP = 0.06;

export function learningRateAt(step: number, phase: Phase, settings: SplitSettings): number {
  const { learningRate, adversarialRate, objective, steps } = settings;
  const rate = phase === 'discrimination' ? adversarialRate : learningRate;
  if (objective === 'literal') return rate;
  const turn = firstSettlingStep(settings);
  const [done, all] = step < turn ? [step, turn] : [step - turn, steps - turn];
  // Up, so that Adam's first steps do not wreck what is there, then straight down.
  return rate * Math.min(1, (done + 1) / (WARM_UP * all), (1 - done / all) / (1 - WARM_UP));
}

/**
 * While the encoder learns, the head always lags a little, and a probe can read the style from
 * what slips through. So the encoder stops first, and the head settles on its final vectors.
 */
function firstSettlingStep({ schedule, depth, steps, settlingShare }: SplitSettings): number {
  return schedule === 'together' && depth !== 'head'
    ? Math.ceil(steps * (1 - settlingShare))
    : steps;
}
