/** The page's end of an importer worker. */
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
