/** The guided experiments, on the built-in corpus. Each finding is what its runs measured. */
import { BUILT_IN_CORPUS_ID } from '../../corpus/corpus.ts';
import type { RunRequest } from '../../studio/state.ts';
import type { VariantPlan } from '../queue/sets.ts';

export interface Experiment {
  title: string;
  /** What is run, and what to predict before looking. */
  question: string;
  variants: Required<VariantPlan>[];
  /** With seed 1, from the last frame of each run. Absent from none. */
  finding: string;
}

export const BASE: RunRequest = { corpusId: BUILT_IN_CORPUS_ID, preset: 'classroom', changes: {} };

const FULL = { name: 'Full model', preset: 'classroom', changes: {} };

export const EXPERIMENTS: Experiment[] = [
  {
    title: 'The adversary is fooled, the probe is not',
    question:
      'Train the paper’s ADNet, and watch two classifiers read its content vector: its own discriminator, and a new probe. If the discriminator is left guessing, is the style gone?',
    variants: [{ name: 'ADNet', preset: 'adnet', changes: { steps: 1000 } }],
    finding: '',
  },
  {
    title: 'What the motivator is for',
    question: 'Take the motivator away. Does the style space still split?',
    variants: [
      FULL,
      { name: 'No motivator', preset: 'classroom', changes: { motivatorWeight: 0 } },
    ],
    finding: '',
  },
];
