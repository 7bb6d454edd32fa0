/** All the scores of the two spaces as a table. */
import { scoreGroups } from '../../../evaluation/report-rows.ts';
import { capitalised, type Table } from '../../kit/index.ts';

const FIGURES = ['Score', '95% from', '95% to', 'Chance', 'Step 0', 'n'];

export function scoreTable(title: string, scored: Parameters<typeof scoreGroups>[0]): Table {
  return {
    title,
    columns: ['Vector', 'Measure', 'Good is', ...FIGURES],
    rows: scoreGroups(scored).flatMap(({ vector, rows }) =>
      rows.flatMap(({ name, aim, now, stepZero }) => {
        if (!now) return [];
        const { value, low, high, chance, n } = now;
        const figures = [value, low, high, chance, stepZero?.value ?? null, n];
        return [[vector, capitalised(name), aim ?? '–', ...figures]];
      }),
    ),
  };
}
