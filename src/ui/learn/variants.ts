/** The runs of the guided experiments. `npm run reproduce` trains them too, and records their figures. */
import type { VariantPlan } from '../queue/sets.ts';

export const VARIANTS = {
  full: { name: 'Full model', preset: 'classroom', changes: {} },
  adnet: { name: 'ADNet', preset: 'adnet', changes: { steps: 1000 } },
  'no-motivator': { name: 'No motivator', preset: 'classroom', changes: { motivatorWeight: 0 } },
  'no-discriminator': {
    name: 'No discriminator',
    preset: 'classroom',
    changes: { adversaryWeight: 0 },
  },
  'no-pairs': { name: 'No pair losses', preset: 'classroom', changes: { pairWeight: 0 } },
} satisfies Record<string, Required<VariantPlan>>;

export type VariantName = keyof typeof VARIANTS;

/** Of seed 1's last frame, as the comparison shows it. The content's probe is the stronger of two. */
export interface Figures {
  styleProbe: number;
  vMeasure: number;
  styleMrr: number;
  contentProbe: number;
  contentMrr: number;
  adversary: number;
  /** The frame in which the probe was furthest ahead of the adversary. */
  mostFooled: { step: number; adversary: number; probe: number };
  rewrite: { source: string; text: string };
}
