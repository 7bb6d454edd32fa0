/** The examples of docs/library.md, and the file that they read. */
import { readFileSync } from 'node:fs';
import { chunked } from '../../src/support/arrays.ts';
import { toyCorpus } from './toy-corpus.ts';

const manual = readFileSync(new URL('../../docs/library.md', import.meta.url), 'utf8');
const blocksOf = (language) =>
  [...manual.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(
    ([, code]) => code,
  );

export const SCRIPT = blocksOf('js').join('\n');
export const PRINTED = [...SCRIPT.matchAll(/\/\/ → (.*\n)/g)].map(([, line]) => line).join('');
export const [PAGE] = blocksOf('html');

const pairs = chunked(toyCorpus().sentences, 2).map(([a, b]) => `"${a.text}","${b.text}"\n`);
export const PAIRS_CSV = `plain,grand\n${pairs.join('')}`;
