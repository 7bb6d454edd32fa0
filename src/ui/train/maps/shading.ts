/** What colours the dots of a map. Their shape always shows the style. */
import type { SampleSentence, SpaceMap } from '../../../analysis/frame.ts';
import { tokenise } from '../../../text/tokenise.ts';
import type { Shading } from '../../plots/map-chart.ts';
import { resolveColour, scaleColours, type Theme } from '../../theme/theme.ts';
import type { ColourBy } from '../view.ts';
import type { Dot } from './painter.ts';

/** Few enough that each shade of each shape can be drawn once and then stamped. */
const SHADES = 16;

const lengthShadings = new WeakMap<SampleSentence[], Shading>();

export function shadingOf(
  colourBy: ColourBy,
  sample: SampleSentence[],
  map: SpaceMap,
): Shading | null {
  if (colourBy === 'style') return null;
  if (colourBy === 'confidence') {
    return { label: "Probe's confidence in the true style", range: [0, 1], values: map.confidence };
  }
  if (!lengthShadings.has(sample)) {
    const values = sample.map(({ text }) => tokenise(text).length);
    lengthShadings.set(sample, {
      label: 'Tokens',
      range: [Math.min(...values), Math.max(...values)],
      values,
    });
  }
  return lengthShadings.get(sample)!;
}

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
