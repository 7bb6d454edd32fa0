/** All the scores of the two spaces as a table. */
import { scoreGroups } from '../../../evaluation/report-rows.ts';
import { capitalised, type Table } from '../../kit/index.ts';

export function scoreTable(title: string, scored: Parameters<typeof scoreGroups>[0]): Table {
  return {
    title,
    columns: [
      'Vector',
      'Measure',
      'Good is',
      'Score',
      '95% from',
      '95% to',
      'Chance',
      'Step 0',
      'n',
    ],
    rows: scoreGroups(scored).flatMap(({ vector, rows }) =>
      rows.flatMap(({ name, aim, now, stepZero }) => {
        if (!now) return [];
        const { value, low, high, chance, n } = now;
        return [
          [
            vector,
            capitalised(name),
            aim ?? '–',
            value,
            low,
            high,
            chance,
            stepZero?.value ?? null,
            n,
          ],
        ];
      }),
    ),
  };
}
