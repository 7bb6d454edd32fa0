/** Which losses a step takes, and how fast it learns. */
import type { Settings } from '../../settings/schema.ts';

export type Phase = 'discriminator' | 'discrimination' | 'similarity' | 'encoder';

export function phasesAt(step: number, settings: Settings, epochSteps: number): Phase[] {
  if (settings.schedule === 'together') return ['encoder', 'discriminator'];

  // Algorithm 1.
  const epoch = Math.floor(step / epochSteps);
  if (epoch < settings.pretrainingEpochs || epoch % 2 === 1) return ['discriminator'];
  return [(step % epochSteps) % 2 === 1 ? 'discrimination' : 'similarity'];
}

const WARM_UP = 0.06;

export function learningRateAt(step: number, phase: Phase, settings: Settings): number {
  const { learningRate, adversarialRate, objective, steps } = settings;
  const rate = phase === 'discrimination' ? adversarialRate : learningRate;
  if (objective === 'literal') return rate;
  // Up, so that Adam's first steps do not wreck what was pretrained, then straight down.
  return rate * Math.min(1, (step + 1) / (WARM_UP * steps), (1 - step / steps) / (1 - WARM_UP));
}
