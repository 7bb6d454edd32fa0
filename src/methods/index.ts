/** What the screens say about each method. */
import type { MethodName } from '../models/setting.ts';
import {
  ADNET_ABOUT,
  ATTENTIVE_ABOUT,
  SEQ2SEQ_ABOUT,
  STYLE_EMBEDDING_ABOUT,
} from './about-recurrent.ts';
import { SPLIT_ENCODER_ABOUT } from './split-encoder/diagram.ts';
import type { Method, MethodAbout } from './method.ts';
import type { Settings } from './settings.ts';

export const METHOD_ABOUTS: Record<MethodName, MethodAbout> = {
  attentive: ATTENTIVE_ABOUT,
  adnet: ADNET_ABOUT,
  'style-embedding': STYLE_EMBEDDING_ABOUT,
  seq2seq: SEQ2SEQ_ABOUT,
  'split-encoder': SPLIT_ENCODER_ABOUT,
};

export function methodOf({ method }: Pick<Settings, 'method'>): Method {
  const pretrained = method === 'split-encoder';
  return {
    ...METHOD_ABOUTS[method],
    hasStyleSpace: method !== 'seq2seq' && method !== 'style-embedding',
    downloads: ({ wordVectors }, step) => pretrained || (wordVectors !== '' && step === 0),
    lossLimit: ({ objective }) => (objective === 'literal' ? 1e6 : 500),
    create: async (context) => (await import('./factories.ts')).createMethod(context),
    estimateSeconds: pretrained
      ? async (...run) => (await import('./split-encoder/timing.ts')).timeSplitEncoder(...run)
      : undefined,
  };
}
