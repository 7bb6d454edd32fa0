/** Downloads, reads and checks corpora. */
import { serveImporter } from '../src/services/importer.ts';

serveImporter(self);
