/** Questions to a run in the trainer. */
import type { RequestOf, ResultOf } from './rpc/peer.ts';
import type { Trainer } from './trainer/service.ts';
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { historyOf } from './history.ts';
import type { StudioQueries } from './state.ts';
import { askTrainer, isRecoverable, withOpenRun } from './trainer/client.ts';

/** Asks once more if the trainer or its device failed meanwhile. */
export function ask<Name extends keyof Trainer>(
  name: Name,
  request: RequestOf<Trainer[Name]> & { id: string },
  watch?: Watch,
): Promise<ResultOf<Trainer[Name]>> {
  const attempt = (): Promise<ResultOf<Trainer[Name]>> =>
    withOpenRun(request.id, () => askTrainer(name, request, watch));
  return attempt().catch((error: unknown) => {
    if (isRecoverable(error)) return attempt();
    throw error;
  });
}

export const queries: Omit<StudioQueries, 'exportWeights'> = {
  encode: (id, texts, watch) => ask('encode', { id, texts }, watch),
  sampleVectors: (id) => ask('sampleVectors', { id }),
  async place(id, text) {
    const maps = (await historyOf(id)).frames.at(-1)?.maps;
    if (!maps) throw new InputError('This run has no maps yet.');
    return ask('place', { id, maps, text });
  },
  rewrite: (id, texts, target, beam, watch) => ask('rewrite', { id, texts, target, beam }, watch),
  unknownWords: (id, text) => ask('unknownWords', { id, text }),
  evaluate: (id, options, watch) => ask('evaluate', { id, options }, watch),
  paraphraseDetection: (id, request, watch) => ask('detectParaphrases', { id, request }, watch),
};
