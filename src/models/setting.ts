/** A setting is a zod type with a default, and the words that the form shows for it. */
import { z } from 'zod';

export const METHODS = [
  'attentive',
  'adnet',
  'style-embedding',
  'seq2seq',
  'split-encoder',
] as const;
export type MethodName = (typeof METHODS)[number];

export interface SettingAbout {
  label: string;
  help: string;
  /** The methods that read it; all of them when absent. */
  methods?: readonly MethodName[];
  /** In view without opening Advanced. */
  basic?: true;
  /** Changing it changes the weights' shapes or meaning, so a fork must start from step 0. */
  structural?: true;
}

export const settingAbouts = z.registry<SettingAbout>();

export function setting<Type extends z.ZodType>(type: Type, about: SettingAbout): Type {
  settingAbouts.add(type, about);
  return type;
}

export function whole(min: number, max: number, initial: number): z.ZodDefault<z.ZodNumber> {
  return z.number().int().min(min).max(max).default(initial);
}

export function real(min: number, max: number, initial: number): z.ZodDefault<z.ZodNumber> {
  return z.number().min(min).max(max).default(initial);
}
