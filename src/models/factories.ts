/** The list of methods. */
import type { MethodName } from '../settings/setting.ts';
import { adnet } from './adnet.ts';
import { attentiveAdnet } from './attentive/network.ts';
import type { Method, MethodContext, MethodFactory } from './method.ts';
import { recurrentMethod } from './recurrent/method.ts';
import { seq2seq } from './seq2seq.ts';
import { styleEmbedding } from './style-embedding.ts';

const FACTORIES: Record<MethodName, MethodFactory> = {
  attentive: recurrentMethod(attentiveAdnet),
  adnet: recurrentMethod(adnet),
  'style-embedding': recurrentMethod(styleEmbedding),
  seq2seq: recurrentMethod(seq2seq),
  // Loaded on first use, with its tokenisers.
  'split-encoder': async (context) =>
    (await import('./split-encoder/method.ts')).createSplitEncoder(context),
};

export function createMethod(context: MethodContext): Promise<Method> {
  return FACTORIES[context.settings.method](context);
}
