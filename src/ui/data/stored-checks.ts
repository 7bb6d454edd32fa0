/** What is known about stored corpora. An id is a hash of the sentences, so it holds for good. */
import { askImporter } from '../../studio/importer/client.ts';
import type { Importer } from '../../studio/importer/service.ts';
import { moving } from '../../studio/rpc/peer.ts';
import { studio } from '../../studio/studio.ts';

type StoredCheck = ReturnType<Importer['examine']>;

export const storedChecks = new Map<string, StoredCheck>();

export async function checkStored(id: string, signal: AbortSignal): Promise<StoredCheck> {
  if (!storedChecks.has(id)) {
    const json = await studio.corpusJson(id);
    storedChecks.set(id, await askImporter('examine', moving({ json }), { signal }));
  }
  return storedChecks.get(id)!;
}
