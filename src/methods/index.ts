/** The list of methods. A new one is a folder beside these, and a line here. */
import type { CommonSettings } from '../models/settings.ts';
import { adnet } from './adnet/index.ts';
import { attentive } from './attentive/index.ts';
import type { Method } from './method.ts';
import { seq2seq } from './seq2seq/index.ts';
import { splitEncoder } from './split-encoder/index.ts';
import { styleEmbedding } from './style-embedding/index.ts';
import { writer } from './writer/index.ts';

/** Presets and settings are listed in this order. The first is the default. */
export const METHODS = {
  attentive,
  adnet,
  'style-embedding': styleEmbedding,
  seq2seq,
  'split-encoder': splitEncoder,
  writer,
};

export type MethodName = keyof typeof METHODS;
export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];

/** A run's settings. It holds those of every method, but only a method knows its own by name. */
export interface Settings extends CommonSettings {
  method: MethodName;
}

export function methodOf({ method }: Pick<Settings, 'method'>): Method {
  return METHODS[method];
}
