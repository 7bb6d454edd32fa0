/** The page's end of the keeper worker. */
import type { Keeper, KeeperHost } from '../services/keeper.ts';
import type { Peer } from '../services/peer.ts';
import { notify } from './store.ts';
import { Supervised } from './supervised.ts';

const keeper = new Supervised<Keeper, KeeperHost>({
  name: 'storage worker',
  spawn: () =>
    new Worker(new URL('../../workers/keeper.ts', import.meta.url), {
      type: 'module',
      name: 'keeper',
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

export const askKeeper: Peer<Keeper>['call'] = (...call) => keeper.peer.call(...call);
