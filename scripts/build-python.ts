/** Gathers the Python under src, which exports hand out, into a module that any bundler can read. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';

const sources = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.py'))
  .toSorted()
  .map((file) => [file.replaceAll(sep, '/'), readFileSync(join('src', file), 'utf8')]);
mkdirSync('src/generated', { recursive: true });
writeFileSync('src/generated/python.json', JSON.stringify(Object.fromEntries(sources)));
