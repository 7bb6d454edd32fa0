/** The page's end of the keeper worker. */
import type { StorageService, StorageHost } from './service.ts';
import type { Peer } from '../rpc/peer.ts';
import { notify } from '../store.ts';
import { Supervised } from '../rpc/supervised.ts';

const keeper = new Supervised<StorageService, StorageHost>({
  name: 'storage worker',
  spawn: () =>
    new Worker(new URL('../../../workers/storage.ts', import.meta.url), {
      type: 'module',
      name: 'storage',
    }),
  host: {
    superseded() {
      notify({
        tone: 'warning',
        text: 'Another tab has upgraded or cleared the storage, so this tab can no longer save.',
        action: { label: 'Reload', run: () => location.reload() },
      });
    },
  },
});

export const askStorage: Peer<StorageService>['call'] = (...call) => keeper.peer.call(...call);
