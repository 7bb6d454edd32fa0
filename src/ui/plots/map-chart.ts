/** A run's map as a chart, for its table twin and its exports. */
import type { SampleSentence, SpaceMap } from '../../evaluation/frame.ts';
import { range } from '../../support/arrays.ts';
import type { Colour } from '../theme/theme.ts';
import type { Chart, Series } from './chart.ts';

/** Sentences of the sample, by their indices, that share a colour. */
export interface Category {
  name: string;
  colour: Colour;
  members: number[];
}

/** A sentence takes its category's colour, or else the scale's. */
export interface Shading {
  label: string;
  /** It has a value for each sample sentence, and `ends` are its range in words. */
  scale: { range: [number, number]; ends: [string, string]; values: ArrayLike<number> } | null;
  categories: Category[];
  /** For a column of the user's table: each sample sentence's cell, as written. */
  cells?: string[];
}

interface MapSource {
  title: string;
  seed: number;
  step: number;
  map: SpaceMap;
  sample: SampleSentence[];
  styles: string[];
  /** Colours the points by something other than their style. */
  shading?: Shading | null;
}

export function mapChart({ title, seed, step, map, sample, styles, shading }: MapSource): Chart {
  const axis = map.positions === map.principal ? 'Principal component' : 't-SNE';
  const { label = '', scale, categories = [], cells } = shading ?? {};
  const asWritten = `${label} (as written)`;
  const seriesOf = ({ name, colour, members }: Category): Series => ({
    name,
    kind: 'points',
    colour,
    x: members.map((i) => map.positions[2 * i]),
    y: members.map((i) => map.positions[2 * i + 1]),
    text: members.map((i) => sample[i].text),
    columns: {
      Seed: members.map(() => seed),
      Step: members.map(() => step),
      ...(cells && {
        Style: members.map((i) => styles[sample[i].style]),
        [asWritten]: members.map((i) => cells[i]),
      }),
    },
  });
  const taken = new Set(categories.flatMap(({ members }) => members));
  const byStyle = styles.map((name, style): Series => {
    const members = range(sample.length).filter((i) => sample[i].style === style && !taken.has(i));
    return {
      ...seriesOf({ name, colour: style, members }),
      marker: style,
      ...(scale && { shades: members.map((i) => scale.values[i]) }),
    };
  });
  return {
    title: `${title}, seed ${seed}, step ${step}${cells ? `, by ${label}` : ''}`,
    x: { label: `${axis} 1`, bare: true },
    y: { label: `${axis} 2`, bare: true },
    textColumns: ['Text', ...(cells ? ['Series', label, asWritten] : [])],
    shade: scale ? { label, range: scale.range } : undefined,
    series: [...byStyle.filter(({ x }) => !cells || x.length > 0), ...categories.map(seriesOf)],
  };
}
