/** The list of methods. Each loads on first use. */
import type { MethodName } from '../settings/setting.ts';
import type { Method, MethodContext, MethodFactory } from './method.ts';

const FACTORIES: Record<MethodName, () => Promise<MethodFactory>> = {
  attentive: async () => (await import('./attentive/method.ts')).createAttentiveAdnet,
  adnet: async () => (await import('./adnet.ts')).createAdnet,
  'style-embedding': async () => (await import('./style-embedding.ts')).createStyleEmbedding,
  seq2seq: async () => (await import('./seq2seq.ts')).createSeq2seq,
  'split-encoder': async () => (await import('./split-encoder/method.ts')).createSplitEncoder,
};

export async function createMethod(context: MethodContext): Promise<Method> {
  const create = await FACTORIES[context.settings.method]();
  return create(context);
}
