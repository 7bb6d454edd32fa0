/** A run's map as a chart, for its table twin and its exports. */
import type { SampleSentence, SpaceMap } from '../../evaluation/frame.ts';
import { range } from '../../support/arrays.ts';
import type { Chart } from './chart.ts';

export interface Shading {
  label: string;
  range: [number, number];
  /** One for each sample sentence. */
  values: ArrayLike<number>;
}

interface MapSource {
  title: string;
  seed: number;
  step: number;
  map: SpaceMap;
  sample: SampleSentence[];
  styles: string[];
  /** Colours the points by a quantity, and leaves their shape to show the style. */
  shading?: Shading | null;
}

export function mapChart({ title, seed, step, map, sample, styles, shading }: MapSource): Chart {
  const axis = map.positions === map.principal ? 'Principal component' : 't-SNE';
  return {
    title: `${title}, seed ${seed}, step ${step}`,
    x: { label: `${axis} 1`, bare: true },
    y: { label: `${axis} 2`, bare: true },
    quotesCorpus: true,
    shade: shading ?? undefined,
    series: styles.map((name, style) => {
      const members = range(sample.length).filter((i) => sample[i].style === style);
      return {
        name,
        kind: 'points',
        colour: style,
        marker: style,
        x: members.map((i) => map.positions[2 * i]),
        y: members.map((i) => map.positions[2 * i + 1]),
        text: members.map((i) => sample[i].text),
        columns: { Seed: members.map(() => seed), Step: members.map(() => step) },
        ...(shading && { shades: members.map((i) => shading.values[i]) }),
      };
    }),
  };
}
