/** Keeps runs and corpora in IndexedDB, and reads and writes run files. */
import { serveKeeper } from '../src/services/keeper.ts';

serveKeeper(self);
