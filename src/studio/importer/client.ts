/** The page's end of an importer worker. */
import type { Importer } from './service.ts';
import { Supervised } from '../rpc/supervised.ts';

export type ImporterClient = Supervised<Importer, object>;

export function newImporter(): ImporterClient {
  return new Supervised<Importer, object>({
    name: 'corpus reader',
    spawn: () =>
      new Worker(new URL('../../../workers/importer.ts', import.meta.url), {
        type: 'module',
        name: 'importer',
      }),
    host: {},
  });
}

/** A parser hears no messages while it works, so the only way to stop it is to end its worker. */
export function dismiss(importer: ImporterClient): void {
  importer.stop(new DOMException('Cancelled', 'AbortError'));
}
