/** The ADNet paper's Figure 2, as an SVG: transfer strength against content preservation. */
import { range } from '../../src/support/arrays.ts';
import type { Results } from './experiment.ts';

const [WIDTH, HEIGHT] = [640, 400];
const MARGIN = { left: 64, right: 24, top: 20, bottom: 52 };
const TICK = 0.1;

export interface PlottedExperiment {
  experiment: string;
  label: string;
  colour: string;
}

/** Null until one of the experiments has been run. */
export function sizePlot(plotted: PlottedExperiment[], results: Results): string | null {
  const points = plotted.flatMap(({ experiment, ...look }) => {
    const model = results(experiment).at(0)?.report?.rewriting?.overall.model;
    if (!model?.contentPreservation || !model.transferStrength) return [];
    return { ...look, x: model.contentPreservation, y: model.transferStrength };
  });
  if (points.length === 0) return null;

  const across = axis(
    points.flatMap(({ x }) => [x.low, x.high]),
    TICK / 5,
    MARGIN.left,
    WIDTH - MARGIN.right,
  );
  const up = axis(
    points.flatMap(({ y }) => [y.low, y.high]),
    TICK,
    HEIGHT - MARGIN.bottom,
    MARGIN.top,
  );
  const [left, right, top, bottom] = [
    MARGIN.left,
    WIDTH - MARGIN.right,
    MARGIN.top,
    HEIGHT - MARGIN.bottom,
  ];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13" fill="#333">`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="white"/>`,
    ...across.ticks.map(
      (tick) =>
        `<path d="M${across.at(tick)} ${top}V${bottom}" stroke="#e4e4e4"/>` +
        `<text x="${across.at(tick)}" y="${bottom + 18}" text-anchor="middle">${tick.toFixed(2)}</text>`,
    ),
    ...up.ticks.map(
      (tick) =>
        `<path d="M${left} ${up.at(tick)}H${right}" stroke="#e4e4e4"/>` +
        `<text x="${left - 8}" y="${up.at(tick) + 4}" text-anchor="end">${tick.toFixed(1)}</text>`,
    ),
    `<text x="${(left + right) / 2}" y="${HEIGHT - 10}" text-anchor="middle">content preservation</text>`,
    `<text transform="translate(18 ${(top + bottom) / 2}) rotate(-90)" text-anchor="middle">transfer strength</text>`,
    ...points.map(({ x, y, label, colour }) => {
      const [cx, cy] = [across.at(x.value), up.at(y.value)];
      return (
        `<path d="M${across.at(x.low)} ${cy}H${across.at(x.high)}M${cx} ${up.at(y.low)}V${up.at(y.high)}" stroke="${colour}"/>` +
        `<circle cx="${cx}" cy="${cy}" r="4" fill="${colour}"/>` +
        `<text x="${cx + 7}" y="${cy - 6}" fill="${colour}">${label}</text>`
      );
    }),
    '</svg>\n',
  ].join('\n');
}

/** Whole ticks that span the values, with one to spare for the labels. */
function axis(
  values: number[],
  tick: number,
  from: number,
  to: number,
): { ticks: number[]; at(value: number): number } {
  const first = Math.floor(Math.min(...values) / tick);
  const count = Math.ceil(Math.max(...values) / tick + 0.7) - first;
  return {
    ticks: range(count + 1).map((i) => (first + i) * tick),
    at: (value) => Math.round(from + ((to - from) * (value / tick - first)) / count),
  };
}
