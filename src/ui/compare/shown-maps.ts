/** Which maps the comparison shows and exports: each variant's, of one seed and at one step. */
import { sort } from 'd3-array';
import type { Frame, SampleSentence, Space } from '../../evaluation/frame.ts';
import type { RunRecord } from '../../storage/record.ts';
import type { Chart } from '../plots/chart.ts';
import { mapChart } from '../plots/map-chart.ts';
import { furthest, type Variant } from './variants.ts';

/** Left out, they are the lowest seed and the newest frame. */
export interface MapChoice {
  seed?: number;
  step?: number;
}

export interface VariantFrame {
  name: string;
  record: RunRecord;
  sample: SampleSentence[];
  frame: Frame;
}

interface ShownMaps extends Required<MapChoice> {
  /** What there is to choose from. */
  seeds: number[];
  steps: number[];
  frames: VariantFrame[];
}

/** A variant that lacks the seed or the step shows what it has, and says so. */
export function shownMaps(variants: Variant[], choice: MapChoice): ShownMaps {
  const seeds = sort(
    new Set(variants.flatMap(furthest).map(({ run }) => run.record.settings.seed)),
  );
  const seed = seeds.find((one) => one === choice.seed) ?? seeds[0];
  const runs = variants.flatMap((variant) => {
    const ends = furthest(variant);
    const end = ends.find(({ run }) => run.record.settings.seed === seed) ?? ends.at(0);
    return end ? [{ name: variant.name, record: end.run.record, ...end.run.history! }] : [];
  });
  const steps = sort(new Set(runs.flatMap(({ frames }) => frames.map(({ step }) => step))));
  const step = steps.findLast((one) => one <= (choice.step ?? Infinity)) ?? steps[0];
  const frames = runs.map(({ name, record, sample, frames }) => {
    return {
      name,
      record,
      sample,
      frame: frames.findLast((frame) => frame.step <= step) ?? frames[0],
    };
  });
  return { seed, step, seeds, steps, frames };
}

export const mapTitle = (variant: string, space: Space): string => `${variant}, ${space} space`;

/** The frame must have a map of this space. */
export function chartOfMap({ name, record, sample, frame }: VariantFrame, space: Space): Chart {
  return mapChart({
    title: mapTitle(name, space),
    seed: record.settings.seed,
    step: frame.step,
    map: frame.maps[space]!,
    sample,
    styles: record.corpus.styles,
  });
}
