/** The colour of each dot of a map. Its shape always shows the style. */
import type { SampleSentence } from '../../../evaluation/frame.ts';
import { resolveColour, scaleColours, type Theme } from '../../theme/theme.ts';
import type { Shading } from '../map-chart.ts';
import type { Dot } from './painter.ts';
import type { Rgb } from './stamps.ts';

const channelsOf = (colour: string): Rgb => colour.match(/\d+/g)!.map(Number) as Rgb;

export function dotsOf(sample: SampleSentence[], shading: Shading | null, theme: Theme): Dot[] {
  if (!shading) {
    return sample.map(({ style }) => ({ style, colour: channelsOf(resolveColour(style, theme)) }));
  }
  const stops = scaleColours(theme).map(channelsOf);
  const [low, high] = shading.range;
  return sample.map(({ style }, index) => {
    const along = ((shading.values[index] - low) / (high - low || 1)) * (stops.length - 1);
    const [from, to] = [stops[Math.floor(along)], stops[Math.ceil(along)]];
    return { style, colour: from.map((value, i) => value + (along % 1) * (to[i] - value)) as Rgb };
  });
}
