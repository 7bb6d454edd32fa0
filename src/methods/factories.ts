/** The list of methods. */
import type { MethodName } from '../models/setting.ts';
import { adnet } from './adnet/model.ts';
import { attentiveAdnet } from './attentive/network.ts';
import type { Model, ModelContext, ModelFactory } from '../models/model.ts';
import { recurrentMethod } from '../models/recurrent/method.ts';
import { seq2seq } from './seq2seq/model.ts';
import { styleEmbedding } from './style-embedding/model.ts';

const FACTORIES: Record<MethodName, ModelFactory> = {
  attentive: recurrentMethod(attentiveAdnet),
  adnet: recurrentMethod(adnet),
  'style-embedding': recurrentMethod(styleEmbedding),
  seq2seq: recurrentMethod(seq2seq),
  // Loaded on first use, with its tokenisers.
  'split-encoder': async (context) =>
    (await import('./split-encoder/method.ts')).createSplitEncoder(context),
};

export function createMethod(context: ModelContext): Promise<Model> {
  return FACTORIES[context.settings.method](context);
}
