/** The guided experiments, on the built-in corpus. Each finding is what its runs measured. */
import { BUILT_IN_CORPUS_ID } from '../../corpus/corpus.ts';
import type { RunRequest } from '../../studio/state.ts';
import type { VariantPlan } from '../queue/sets.ts';

export interface Experiment {
  title: string;
  /** What is run, and what to predict before looking. */
  question: string;
  /** Where to look in the comparison. */
  watch: string;
  variants: Required<VariantPlan>[];
  /** With seed 1, as the comparison shows it. */
  finding: string;
}

export const BASE: RunRequest = { corpusId: BUILT_IN_CORPUS_ID, preset: 'classroom', changes: {} };

const FULL = { name: 'Full model', preset: 'classroom', changes: {} };
const ADNET = { name: 'ADNet', preset: 'adnet', changes: { steps: 1000 } };

export const EXPERIMENTS: Experiment[] = [
  {
    title: 'The adversary is fooled, the probe is not',
    question:
      'Two classifiers read the same content vector: the model’s own discriminator, and a new probe. When the discriminator is left guessing, is the style gone?',
    watch:
      'Under “Over training”, set the content space’s adversary beside its linear probe. Look at the middle of each run, and not only at its end.',
    variants: [FULL, ADNET],
    finding:
      'No. From step 50 to step 1,000 the full model’s adversary never did better than 0.53, where guessing gives 0.50, while the linear probe read the style at 0.55 to 0.62. ADNet shows it more plainly. Its adversary was knocked to chance several times, and got up again each time. At those very steps the probe scored over 0.8, and it ended at 0.84: the style had moved, but it had never left.',
  },
  {
    title: 'What the motivator is for',
    question:
      'The generator needs the style anyway, so perhaps the style vector would fill up unasked. Take away the motivator, and its focus loss with it. Does the style space still split?',
    watch:
      'Compare the two style maps, and then the three scores of the style space. Partner MRR tells you how much content has got in.',
    variants: [
      FULL,
      { name: 'No motivator', preset: 'classroom', changes: { motivatorWeight: 0 } },
    ],
    finding:
      'No. The style is still in there: the probe only fell from 0.86 to 0.81. But it is no longer what sets vectors apart, and V-measure fell from 0.39 to 0.03. Content took its place: the style vector’s partner MRR rose from 0.17 to 0.55, where chance is 0.05. The content space scored no worse.',
  },
  {
    title: 'Who cleans the content space?',
    question:
      'Two things work to keep style out of the content vector: the discriminator, and the pair losses. Take each away in turn. Which one is missed?',
    watch: 'Read down the content space’s two probes, and then its partner MRR.',
    variants: [
      FULL,
      { name: 'No discriminator', preset: 'classroom', changes: { adversaryWeight: 0 } },
      { name: 'No pair losses', preset: 'classroom', changes: { pairWeight: 0 } },
    ],
    finding:
      'The pair losses. Without the discriminator we could see no difference: the linear probe ended at 0.53, against 0.54 with it. Without the pair losses the probe ended at 0.85, and partner MRR fell from 0.97 to 0.26. On this corpus, being shown which sentences say the same does what an opponent could not.',
  },
  {
    title: 'Through the eye of a needle',
    question:
      'ADNet must pass a whole sentence through one vector. The full model may look back at each word. Give both about a thousand steps. If both part the styles equally well, do both write equally well?',
    watch:
      'Compare the style space’s probe and V-measure, and then read the rewrite under each pair of maps. Open a run to try sentences of your own.',
    variants: [FULL, ADNET],
    finding:
      'Far from it. The style probes tied, at 0.86, and V-measure all but did, at 0.39 and 0.40. Yet asked to put “How precious to me are your thoughts, God!” into early English, the full model changed “your” to “thy”, and ADNet wrote “But this is not, and ye the righteous?” This is ADNet after a short run. Whatever the scores say, read what a model writes.',
  },
];
