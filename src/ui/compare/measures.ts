/** The scores that the comparison shows. */
import type { Scores } from '../../evaluation/frame.ts';
import type { Estimate } from '../../math/estimate.ts';

export interface Measure {
  space: 'Style space' | 'Content space';
  label: string;
  /** Which way is good. */
  aim: 'high' | 'low' | 'near chance';
  read(scores: Scores): Estimate | null | undefined;
}

export const MEASURES: Measure[] = [
  { space: 'Style space', label: 'linear probe', aim: 'high', read: (s) => s.style?.linearProbe },
  { space: 'Style space', label: 'V-measure', aim: 'high', read: (s) => s.style?.vMeasure },
  { space: 'Style space', label: 'partner MRR', aim: 'low', read: (s) => s.style?.mrr },
  { space: 'Content space', label: 'adversary', aim: 'near chance', read: (s) => s.adversary },
  {
    space: 'Content space',
    label: 'linear probe',
    aim: 'near chance',
    read: (s) => s.content.linearProbe,
  },
  {
    space: 'Content space',
    label: 'MLP probe',
    aim: 'near chance',
    read: (s) => s.content.mlpProbe,
  },
  { space: 'Content space', label: 'V-measure', aim: 'low', read: (s) => s.content.vMeasure },
  { space: 'Content space', label: 'partner MRR', aim: 'high', read: (s) => s.content.mrr },
];

export function nameOf({ space, label }: Measure): string {
  return `${space}, ${label}`;
}
