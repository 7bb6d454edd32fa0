/** The settings that every method reads. */
import { z } from 'zod';
import { METHODS, real, setting, whole } from './setting.ts';

export const commonSettings = {
  method: setting(z.enum(METHODS).default('attentive'), {
    label: 'Method',
    help: 'The model and the way it is trained.',
    structural: true,
  }),
  steps: setting(whole(1, 10_000_000, 1200), {
    label: 'Steps',
    help: 'Batches to learn from. The learning rate winds down at the end.',
    basic: true,
  }),
  seed: setting(whole(0, 2 ** 32 - 1, 1), {
    label: 'Seed',
    help: 'Decides every random choice. The same seed gives the same run.',
    basic: true,
    structural: true,
  }),
  batchSize: setting(whole(4, 512, 64), {
    label: 'Batch size',
    help: 'Sentences a step.',
  }),
  learningRate: setting(real(0, 10, 5e-3), {
    label: 'Learning rate',
    help: 'How far each step moves the weights.',
  }),
  maxLength: setting(whole(2, 256, 16), {
    label: 'Longest sentence',
    help: 'The most tokens that a training sentence may have.',
  }),
  clip: setting(real(0, 1000, 5), {
    label: 'Gradient clip',
    help: 'A gradient longer than this is shortened to it. 0 turns clipping off.',
  }),
};
