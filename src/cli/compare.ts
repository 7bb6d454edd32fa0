/** `unbraid compare`. */
import type { Command } from 'commander';
import { z } from 'zod';
import { compareReports } from '../evaluation/comparison.ts';
import type { Report } from '../evaluation/report.ts';
import { readBytes } from '../storage/node/files.ts';
import { InputError } from '../support/errors.ts';
import { tryJsonBytes } from '../support/json.ts';
import { print } from '../support/node/terminal.ts';
import { comparisonLines } from './report-text.ts';

const COMPARABLE = z.object({
  resamples: z.array(
    z.object({
      of: z.enum(['style', 'content', 'rewrites']),
      direction: z.object({ from: z.string(), to: z.string() }).nullable(),
      sentences: z.string(),
      scores: z.record(
        z.string(),
        z.object({ value: z.number(), n: z.number(), draws: z.array(z.number()) }),
      ),
    }),
  ),
});

export function register(program: Command): void {
  program
    .command('compare')
    .description('say where one run beats another, by a paired bootstrap')
    .argument('<first>', 'a report that "evaluate --json" printed')
    .argument('<second>', 'another, of the same sentences')
    .option('--json', 'print the differences as JSON')
    .action(compare);
}

async function compare(first: string, second: string, { json }: { json?: true }): Promise<void> {
  const differences = compareReports(await readReport(first), await readReport(second));
  if (differences.length === 0) {
    throw new InputError(
      `${first} and ${second} did not score the same sentences. Evaluate both on one corpus, with the same --split and --limit.`,
    );
  }
  await print(
    json ? JSON.stringify(differences, null, 2) : comparisonLines(differences).join('\n'),
  );
}

async function readReport(path: string): Promise<Pick<Report, 'resamples'>> {
  const { data } = COMPARABLE.safeParse(tryJsonBytes(await readBytes(path)));
  if (data) return data;
  throw new InputError(
    `${path} is not a report that can be compared. "unbraid evaluate RUN --json > REPORT" writes one.`,
  );
}
