/** Downloads, reads and checks corpora. */
import { serveImporter } from '../src/studio/importer/service.ts';

serveImporter(self);
