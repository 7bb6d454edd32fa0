/** Importing this replaces IndexedDB with the same interface over plain memory. */
import 'fake-indexeddb/auto';
