/** The guided experiments, on the built-in corpus. Their figures are those that `npm run reproduce` recorded. */
import recorded from '../../../docs/results/guided.json' with { type: 'json' };
import { BUILT_IN_CORPUS_ID } from '../../corpus/corpus.ts';
import type { RunRequest } from '../../studio/state.ts';
import { figure } from '../../support/wording.ts';
import type { VariantPlan } from '../queue/sets.ts';
import { VARIANTS } from './variants.ts';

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

const {
  full,
  adnet,
  'no-motivator': noMotivator,
  'no-discriminator': noDiscriminator,
  'no-pairs': noPairs,
} = recorded;
const f = (score: number): string => score.toFixed(2);

export const EXPERIMENTS: Experiment[] = [
  {
    title: 'The adversary is fooled, the probe is not',
    question:
      'Two classifiers read the same content vector: the model’s own discriminator, and a new probe. When the discriminator is left guessing, is the style gone?',
    watch:
      'Under “Over training”, set the content space’s adversary beside its linear probe. Look at the middle of each run, and not only at its end.',
    variants: [VARIANTS.full, VARIANTS.adnet],
    finding: `No. At step ${figure(full.mostFooled.step)} the full model’s adversary scored ${f(full.mostFooled.adversary)}, where guessing gives 0.50, while the stronger probe read the style at ${f(full.mostFooled.probe)}. ADNet shows it more plainly. At step ${figure(adnet.mostFooled.step)} its adversary was down to ${f(adnet.mostFooled.adversary)} and the probe scored ${f(adnet.mostFooled.probe)}. The adversary got up again, to ${f(adnet.adversary)}, and the probe ended at ${f(adnet.contentProbe)}: the style had moved, but it had never left.`,
  },
  {
    title: 'What the motivator is for',
    question:
      'The generator needs the style anyway, so perhaps the style vector would fill up unasked. Take away the motivator, and its focus loss with it. Does the style space still split?',
    watch:
      'Compare the two style maps, and then the three scores of the style space. Partner MRR tells you how much content has got in.',
    variants: [VARIANTS.full, VARIANTS['no-motivator']],
    finding: `No. The style is still in there: the probe only fell from ${f(full.styleProbe)} to ${f(noMotivator.styleProbe)}. But it is no longer what sets vectors apart, and V-measure fell from ${f(full.vMeasure)} to ${f(noMotivator.vMeasure)}. Content took its place: the style vector’s partner MRR rose from ${f(full.styleMrr)} to ${f(noMotivator.styleMrr)}, where chance is 0.05.`,
  },
  {
    title: 'Who cleans the content space?',
    question:
      'Two things work to keep style out of the content vector: the discriminator, and the pair losses. Take each away in turn. Which one is missed?',
    watch: 'Read down the content space’s two probes, and then its partner MRR.',
    variants: [VARIANTS.full, VARIANTS['no-discriminator'], VARIANTS['no-pairs']],
    finding: `The pair losses. Without the discriminator we could see little difference: the stronger probe ended at ${f(noDiscriminator.contentProbe)}, against ${f(full.contentProbe)} with it. Without the pair losses it ended at ${f(noPairs.contentProbe)}, and partner MRR fell from ${f(full.contentMrr)} to ${f(noPairs.contentMrr)}. On this corpus, being shown which sentences say the same does what an opponent could not.`,
  },
  {
    title: 'Through the eye of a needle',
    question:
      'ADNet must pass a whole sentence through one vector. The full model may look back at each word. Give both about a thousand steps. If both part the styles equally well, do both write equally well?',
    watch:
      'Compare the style space’s probe and V-measure, and then read the rewrite under each pair of maps. Open a run to try sentences of your own.',
    variants: [VARIANTS.full, VARIANTS.adnet],
    finding: `Far from it. The style probes all but tied, at ${f(full.styleProbe)} and ${f(adnet.styleProbe)}, and so did V-measure, at ${f(full.vMeasure)} and ${f(adnet.vMeasure)}. Yet asked to put “${full.rewrite.source}” into early English, the full model wrote “${full.rewrite.text}” and ADNet wrote “${adnet.rewrite.text}” This is ADNet after a short run. Whatever the scores say, read what a model writes.`,
  },
];
