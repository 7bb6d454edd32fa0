/** What is known about stored corpora. An id is a hash of the sentences, so it holds for good. */
import { ImporterClient } from '../../studio/importer/client.ts';
import type { Importer } from '../../studio/importer/service.ts';
import { moving } from '../../studio/rpc/peer.ts';
import { studio } from '../../studio/studio.ts';

type StoredCheck = ReturnType<Importer['examine']>;

export const storedChecks = new Map<string, StoredCheck>();

export async function checkStored(id: string, signal: AbortSignal): Promise<StoredCheck> {
  if (!storedChecks.has(id)) {
    const json = await studio.corpusJson(id);
    signal.throwIfAborted();
    const importer = new ImporterClient();
    signal.addEventListener('abort', () => importer.cancel());
    const call = importer.peer.call('examine', moving({ json }));
    storedChecks.set(id, await call.finally(() => importer.cancel()));
  }
  return storedChecks.get(id)!;
}
