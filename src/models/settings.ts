/** A setting is a zod type with a default, and the words that the form shows for it. */
import { z } from 'zod';

export interface SettingInfo {
  label: string;
  help: string;
  /** In view without opening Advanced. */
  basic?: true;
  /** Changing it changes the weights' shapes or meaning, so a fork must start from step 0. */
  structural?: true;
}

export const settingInfo = z.registry<SettingInfo>();

export function setting<Type extends z.ZodType>(type: Type, info: SettingInfo): Type {
  settingInfo.add(type, info);
  return type;
}

export function whole(min: number, max: number, initial: number): z.ZodDefault<z.ZodNumber> {
  return z.number().int().min(min).max(max).default(initial);
}

export function real(min: number, max: number, initial: number): z.ZodDefault<z.ZodNumber> {
  return z.number().min(min).max(max).default(initial);
}

/** The settings that every method reads. */
export const commonSettings = {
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

export type CommonSettings = z.infer<z.ZodObject<typeof commonSettings>>;

/** What a model sees of a run's settings: the common ones, and its own. */
export type SettingsOf<Own extends z.ZodRawShape> = CommonSettings & z.infer<z.ZodObject<Own>>;

/** For any method to take up, as are those below. */
export const lossWeights = {
  adversaryWeight: setting(real(0, 100, 0.3), {
    label: 'Discriminator weight',
    help: 'How hard the encoder hides style from the content vector. 0 is off.',
    basic: true,
  }),
  motivatorWeight: setting(real(0, 100, 1), {
    label: 'Motivator weight',
    help: 'How hard the encoder puts style into the style vector. 0 is off.',
    basic: true,
  }),
  pairWeight: setting(real(0, 100, 1), {
    label: 'Pair loss weight',
    help: 'How hard sentences that say the same are pulled together. 0 is off.',
    basic: true,
  }),
};

export const dropout = setting(real(0, 0.9, 0), {
  label: 'Dropout',
  help: 'The share of activations that are zeroed in training, against overfitting.',
});
