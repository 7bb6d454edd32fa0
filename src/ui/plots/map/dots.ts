/** The colour of each dot of a map. Its shape always shows the style. */
import type { SampleSentence } from '../../../analysis/frame.ts';
import { resolveColour, scaleColours, type Theme } from '../../theme/theme.ts';
import type { Shading } from '../map-chart.ts';
import type { Dot } from './painter.ts';

/** Few enough that each shade of each shape can be drawn once and then stamped. */
const SHADES = 16;

export function dotsOf(sample: SampleSentence[], shading: Shading | null, theme: Theme): Dot[] {
  if (!shading) return sample.map(({ style }) => ({ style, colour: resolveColour(style, theme) }));
  const stops = scaleColours(theme).map((colour) => colour.match(/\d+/g)!.map(Number));
  const [low, high] = shading.range;
  return sample.map(({ style }, index) => {
    const share = (shading.values[index] - low) / (high - low || 1);
    const along = (Math.round(share * SHADES) / SHADES) * (stops.length - 1);
    const [from, to] = [stops[Math.floor(along)], stops[Math.ceil(along)]];
    const channels = from.map((value, i) => Math.round(value + (along % 1) * (to[i] - value)));
    return { style, colour: `rgb(${channels})` };
  });
}
