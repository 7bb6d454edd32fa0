/** The page's end of an importer worker. */
import type { Peer } from '../rpc/peer.ts';
import { Supervised } from '../rpc/supervised.ts';
import type { Importer } from './service.ts';

export class ImporterClient extends Supervised<Importer, object> {
  constructor() {
    const spawn = (): Worker =>
      new Worker(new URL('../../../workers/importer.ts', import.meta.url), {
        type: 'module',
        name: 'importer',
      });
    super({ name: 'corpus reader', spawn, host: {} });
  }

  /** A parser hears no messages while it works, so the only way to stop it is to end its worker. */
  cancel(): void {
    this.stop(new DOMException('Cancelled', 'AbortError'));
  }
}

/** One call, to a worker that lasts no longer. */
export const askImporter: Peer<Importer>['call'] = (name, request, watch) => {
  const importer = new ImporterClient();
  watch?.signal?.addEventListener('abort', () => importer.cancel());
  return importer.peer.call(name, request, watch).finally(() => importer.cancel());
};
