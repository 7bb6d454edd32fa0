/** Rewrites of sentences that were fixed before training, as the ADNet paper's Tables 1 and 2. */
import type { StyleTarget } from '../../src/engine/rewrite.ts';
import type { Run } from '../../src/engine/run.ts';
import type { ExampleTables, Outcome, Rewritten, Source } from './experiment.ts';

/** Each source goes into the other of two styles, and into the style of the source beside it. */
export async function rewriteExamples(run: Run, pairs: [Source, Source][]): Promise<Rewritten[]> {
  const rewritten: Rewritten[] = [];
  for (const [{ text }, other] of pairs.flatMap((pair) => [pair, pair.toReversed()])) {
    const as = async (target: StyleTarget): Promise<string> =>
      (await run.rewrite([text], target))[0];
    rewritten.push({
      source: text,
      rebuilt: await as({ kind: 'own' }),
      moved: await as({ kind: 'style', style: run.record.corpus.styles.indexOf(other.style) }),
      example: other.text,
      swapped: await as({ kind: 'sentence', text: other.text }),
    });
  }
  return rewritten;
}

/** The rows of both tables, under their names. Each run has its columns side by side. */
export function exampleRows(
  { name, runs }: ExampleTables,
  outcomeOf: (experiment: string) => Outcome | undefined,
): [name: string, rows: string[][]][] {
  const shown = runs.flatMap(({ label, experiment }) => {
    const examples = outcomeOf(experiment)?.examples;
    return examples ? { label, examples } : [];
  });
  const table = (given: (keyof Rewritten)[], written: (keyof Rewritten)[]): string[][] => {
    if (shown.length === 0) return [];
    const titles = shown.flatMap(({ label }) => written.map((key) => `${key}, ${label}`));
    const body = shown[0].examples.map((first, row) => [
      ...given.map((key) => first[key]),
      ...shown.flatMap(({ examples }) => written.map((key) => examples[row][key])),
    ]);
    return [[...given, ...titles], ...body.map((cells) => cells.map(asText))];
  };
  return [
    [`${name}-moved`, table(['source'], ['rebuilt', 'moved'])],
    [`${name}-swapped`, table(['source', 'example'], ['swapped'])],
  ];
}

const asText = (text: string): string => text.replaceAll(/[\\`*_[\]<|]/g, '\\$&');
