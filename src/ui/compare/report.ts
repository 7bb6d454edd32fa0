/** The whole comparison as one zip: the start of a report, with each figure and its data. */
import { SPACES } from '../../evaluation/frame.ts';
import { fileName } from '../../support/download.ts';
import type { Watch } from '../../support/progress.ts';
import { toCsv } from '../../support/csv.ts';
import { markdownText, toMarkdown, withoutText } from '../export/formats.ts';
import { zipped, type Files } from '../../support/files.ts';
import type { Table } from '../kit/index.ts';
import { tableOf } from '../plots/chart.ts';
import { chartImage } from '../plots/draw.ts';
import { curveCharts } from './charts.ts';
import { chartOfMap, shownMaps, type MapChoice } from './shown-maps.ts';
import { allSettings, differences, finalScores, numeric, readable, SPREAD_NOTE } from './tables.ts';
import { transferOf, useScored } from './transfer.ts';
import type { Variant } from './variants.ts';

/** It holds no sentence of a corpus. */
export async function reportZip(
  variants: Variant[],
  maps: MapChoice,
  watch: Required<Watch>,
): Promise<Blob> {
  const files: Files = {};
  const paragraphs = ['# Comparison'];
  const addTable = (table: Table, data = table): void => {
    files[`tables/${fileName(`${table.title}.csv`)}`] = toCsv(data);
    paragraphs.push(`## ${table.title}`, toMarkdown(table).trimEnd());
  };

  const scores = finalScores(variants);
  const transfer = transferOf(variants, useScored.getState());
  const differing = differences(variants);
  addTable(readable(scores), numeric(scores));
  paragraphs.push(SPREAD_NOTE);
  if (transfer) addTable(readable(transfer.table), numeric(transfer.table));
  if (transfer?.gains.rows.length) addTable(transfer.gains);
  if (differing.columns.length > 1) addTable(differing);

  const charts = [
    ...shownMaps(variants, maps).frames.flatMap((shown) =>
      SPACES.filter((space) => shown.frame.maps[space]).map((space) => chartOfMap(shown, space)),
    ),
    ...curveCharts(variants).map(({ chart }) => chart),
    ...(transfer ? [transfer.chart] : []),
  ];
  paragraphs.push('## Figures');
  for (const [done, chart] of charts.entries()) {
    watch.signal.throwIfAborted();
    watch.onProgress({ task: 'Drawing the figures', done, total: charts.length });
    // Numbered, since two titles can come to the same file name.
    const path = (ending: string): string =>
      `figures/${fileName(`${String(done + 1).padStart(2, '0')} ${chart.title}.${ending}`)}`;
    files[path('csv')] = toCsv(withoutText(tableOf(chart)));
    for (const format of ['png', 'svg'] as const) {
      files[path(format)] = new Uint8Array(await (await chartImage(chart, format)).arrayBuffer());
    }
    paragraphs.push(`![${markdownText(chart.title)}](${path('png')})`);
  }

  addTable(allSettings(variants));
  return zipped({ 'report.md': `${paragraphs.join('\n\n')}\n`, ...files });
}
