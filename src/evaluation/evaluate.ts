/** The full scorecard of a run, on sentences that it never trained on. */
import { methodOf } from '../methods/index.ts';
import { resamplesOf } from './comparison.ts';
import { encodeForScoring, textsOf, type Labels, type ScoringSet } from './encodings.ts';
import { diagnoseRewrites, diagnoseSpaces } from './findings.ts';
import { SPACES, type Scores, type SpaceScores } from './frame.ts';
import { DEFAULT_EVALUATION, type EvaluationOptions, type Report } from './report.ts';
import { crossValidateProbes, FULL_EFFORT, scoreSpace, scoreSpaces } from './space-scores.ts';
import { sentencesIn } from '../corpus/corpus.ts';
import type { Model } from '../models/model.ts';
import { reportProgress, type Watch } from '../support/progress.ts';
import { tokenise } from '../text/tokenise.ts';
import { scoreRewriting } from './rewriting.ts';
import { chooseGroups, withPartners } from './sample.ts';
import { corpusOf, type Subject } from './subject.ts';

export async function evaluate(
  run: Subject,
  chosen: Partial<EvaluationOptions> = {},
  watch: Watch = {},
): Promise<Report> {
  const corpus = corpusOf(run);
  const options = { ...DEFAULT_EVALUATION, ...chosen };
  const { step, model, styles, settings } = run;
  const groups = chooseGroups(corpus, options.split, options.limit);
  const fittingCount = methodOf(settings).effort.fitting;
  const set: ScoringSet = {
    styleCount: styles.length,
    fitting: withPartners(chooseGroups(corpus, 'train', fittingCount)),
    heldOut: withPartners(groups),
  };

  // Rewrites come first, so that a wrong name for the word vectors is refused before the slow part.
  const rewritten = options.rewrites
    ? await scoreRewriting(run, corpus, set.heldOut, options, watch)
    : null;
  const rewriting = rewritten?.report ?? null;

  const encodings = await encodeForScoring(model, set, watch);
  const { labels } = encodings;
  await reportProgress(watch, 'Fitting probes');
  const { scores, ...spaces } = scoreSpaces(encodings, FULL_EFFORT, options.erasure);
  await reportProgress(watch, 'Cross-validating probes');
  const crossValidated = crossValidateProbes(encodings.content.heldOut, labels, FULL_EFFORT);

  return {
    method: settings.method,
    corpus: corpus.name,
    step,
    split: options.split,
    styles,
    sentences: {
      heldOut: sentencesIn(corpus, options.split).length,
      scored: set.heldOut.length,
      overLength: set.heldOut.filter(({ text }) => tokenise(text).length > settings.maxLength)
        .length,
      fitting: set.fitting.length,
    },
    scores,
    crossValidated,
    stepZero: options.stepZero ? await scoreUntrained(run, set, watch) : null,
    frozen: options.stepZero ? await scoreFrozen(model, set, labels, watch) : null,
    rewriting,
    findings: [
      ...diagnoseSpaces(scores, step / settings.steps, crossValidated),
      ...(rewriting ? diagnoseRewrites(rewriting) : []),
    ],
    resamples: [
      ...SPACES.flatMap((of) =>
        spaces[of] ? resamplesOf({ of, direction: null }, set.heldOut, spaces[of].resample()) : [],
      ),
      ...(rewritten?.resamples ?? []),
    ],
  };
}

/** Step 0 is scored on the very same sentences. */
async function scoreUntrained(run: Subject, set: ScoringSet, watch: Watch): Promise<Scores> {
  const untrained = await run.untrained(watch);
  try {
    const encodings = await encodeForScoring(untrained.model, set, watch);
    await reportProgress(watch, 'Fitting probes for step 0');
    return scoreSpaces(encodings, FULL_EFFORT, false).scores;
  } finally {
    untrained.dispose();
  }
}

async function scoreFrozen(
  model: Model,
  set: ScoringSet,
  labels: Labels,
  watch: Watch,
): Promise<SpaceScores | null> {
  if (!model.encodeFrozen) return null;
  const fitting = await model.encodeFrozen(textsOf(set.fitting), watch);
  const heldOut = await model.encodeFrozen(textsOf(set.heldOut), watch);
  await reportProgress(watch, 'Fitting probes for the frozen encoder');
  return scoreSpace({ fitting, heldOut }, labels, FULL_EFFORT).scores;
}
