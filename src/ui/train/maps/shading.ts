/** The quantities that can colour a map. */
import type { SampleSentence, SpaceMap } from '../../../evaluation/frame.ts';
import { tokenise } from '../../../text/tokenise.ts';
import type { Shading } from '../../plots/map-chart.ts';
import type { ColourBy } from '../view.ts';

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
