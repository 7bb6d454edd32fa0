/** What is known about stored corpora. An id is a hash of the sentences, so it holds for good. */
import type { Importer } from '../../studio/importer/service.ts';
import { moving } from '../../studio/rpc/peer.ts';
import { studio } from '../../studio/studio.ts';
import { ImporterClient } from '../../studio/importer/client.ts';

type Examination = ReturnType<Importer['examine']>;

export const examinations = new Map<string, Examination>();

export async function examine(id: string, signal: AbortSignal): Promise<Examination> {
  if (!examinations.has(id)) {
    const json = await studio.corpusJson(id);
    signal.throwIfAborted();
    const importer = new ImporterClient();
    signal.addEventListener('abort', () => importer.cancel());
    const call = importer.peer.call('examine', moving({ json }));
    examinations.set(id, await call.finally(() => importer.cancel()));
  }
  return examinations.get(id)!;
}
