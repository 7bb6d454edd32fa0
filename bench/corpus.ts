/**
 * How reading scales, at 50,000 and 500,000 pairs. Each reading has a process of its own.
 *
 *   npm run bench:corpus [-- FORMAT...]    in Node
 *   npm run bench:corpus -- tab            in Chromium, after npm run build
 */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkCorpus } from '../src/corpus/check/check.ts';
import { corpusIn, readCorpusFrom } from '../src/engine/corpus.ts';
import { defaultLimits } from '../src/methods/default-limits.ts';

const SIZES = [50_000, 500_000];

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

async function measure(folder: string): Promise<object> {
  const start = cpuSeconds();
  const corpus = corpusIn(await readCorpusFrom([folder]));
  const read = cpuSeconds();
  const { groups } = checkCorpus(corpus, defaultLimits(corpus));
  return {
    pairs: groups,
    'read, CPU s': Number((read - start).toFixed(1)),
    'check, CPU s': Number((cpuSeconds() - read).toFixed(1)),
    'peak MB': Math.round(process.resourceUsage().maxRSS / 1000),
  };
}

function measureApart(folder: string): object {
  const args = [...process.execArgv, fileURLToPath(import.meta.url), '--read', folder];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
}

async function compare(chosen: string[]): Promise<void> {
  const { pairsOf, WRITERS } = await import('./corpus-files.ts');
  const isTab = chosen[0] === 'tab';
  const named = isTab ? ['lines'] : chosen;
  const take = isTab ? (await import('./corpus-tab.ts')).measureInTab : measureApart;
  const root = mkdtempSync(join(tmpdir(), 'unbraid-'));
  const results = [];
  try {
    for (const format of named.length > 0 ? named : Object.keys(WRITERS)) {
      for (const size of SIZES) {
        const folder = join(root, `${format}-${size}`);
        const files = Object.entries(WRITERS[format](await pairsOf(size)));
        mkdirSync(folder);
        for (const [name, contents] of files) writeFileSync(join(folder, name), contents);
        const bytes = files.reduce((sum, [, contents]) => sum + Buffer.byteLength(contents), 0);
        results.push({ format, MB: Math.round(bytes / 1e6), ...(await take(folder)) });
        rmSync(folder, { recursive: true });
      }
    }
  } finally {
    rmSync(root, { recursive: true });
  }
  console.table(results);
}

const args = process.argv.slice(2);
if (args[0] === '--read') console.log(JSON.stringify(await measure(args[1])));
else await compare(args);
