/** The comparison's figures as plain charts, for the page and for its export alike. */
import { mean } from 'd3-array';
import type { Chart, Series } from '../plots/chart.ts';
import { chanceOf, measuresOf, nameOf } from './tables.ts';
import { curveOf, type Reader, type Variant } from './variants.ts';

/** Colour alone must not tell two lines apart. */
const DASHES = ['dash', 'dot', undefined] as const;

function linesOf(variants: Variant[], read: Reader): Series[] {
  const lines = variants.map((variant): Series => {
    const points = curveOf(variant, read);
    const edge = (side: number): number[] => points.map((p) => p.mean + side * (p.deviation ?? 0));
    return {
      name: variant.name,
      kind: 'line',
      colour: variant.look,
      dash: DASHES[variant.look % DASHES.length],
      x: points.map(({ step }) => step),
      y: edge(0),
      columns: {
        'Seeds measured': points.map(({ measured }) => measured),
        'Seeds interpolated': points.map(({ n, measured }) => n - measured),
      },
      ...(points.some(({ n }) => n > 1) && { low: edge(-1), high: edge(1) }),
    };
  });
  return lines.filter(({ x }) => x.length > 0);
}

/** The share of a run that a loss is averaged over, since one batch's is mostly noise. */
const LOSS_WINDOW = 0.05;

const recentLoss: Reader = ({ step }, { record, history }) => {
  const from = step - LOSS_WINDOW * record.settings.steps;
  const recent = history!.losses.filter((point) => point.step > from && point.step <= step);
  return mean(recent, ({ losses }) => losses.reconstruction);
};

/** Each score over training: a line for each variant's mean, in a band of its spread. */
export function curveCharts(variants: Variant[]): { chart: Chart; note: string }[] {
  const x = { label: 'Step' };
  const scores = measuresOf(variants).map((measure) => {
    const chance = chanceOf(variants, measure);
    const series = linesOf(variants, (frame) => measure.read(frame.scores)?.value);
    const lowest = Math.min(chance ?? 0, ...series.flatMap(({ y, low }) => low ?? y));
    const chart: Chart = {
      title: nameOf(measure),
      x,
      // The margin below leaves room for the word "chance".
      y: { label: measure.name, range: [lowest - 0.12 * (1 - lowest), 1.01] },
      series,
      rules: chance === null ? [] : [{ y: chance, label: 'chance' }],
    };
    return { chart, note: `${measure.aim} is good` };
  });
  const loss: Chart = {
    title: 'Reconstruction loss',
    x,
    y: { label: 'loss a token' },
    series: linesOf(variants, recentLoss),
  };
  return loss.series.length > 0 ? [...scores, { chart: loss, note: 'low is good' }] : scores;
}
