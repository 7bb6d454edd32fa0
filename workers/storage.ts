/** Keeps runs and corpora in IndexedDB, and reads and writes run files. */
import { serveStorage } from '../src/studio/storage/service.ts';

serveStorage(self);
