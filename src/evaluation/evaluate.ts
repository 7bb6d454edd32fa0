/** The full scorecard of a run, on sentences that it never trained on. */
import { sentencesIn, type Corpus } from '../corpus/corpus.ts';
import type { Estimate } from '../math/intervals.ts';
import { methodOf } from '../methods/index.ts';
import type { Model } from '../models/model.ts';
import { reportProgress, type Watch } from '../support/progress.ts';
import { tokenise } from '../text/tokenise.ts';
import { probeAttended } from './attended.ts';
import { resamplesOf } from './comparison.ts';
import { descriptionLength } from './description-length.ts';
import { encodeForScoring, labelsOf, textsOf, type ScoringSet } from './encodings.ts';
import { rarestStyle } from './findings.ts';
import { SPACES, strongestProbe, type Scores, type Space, type SpaceScores } from './frame.ts';
import type { LossHistory } from './learning.ts';
import { leftOutBy } from './left-out.ts';
import { balancedProbe, crossValidateProbes } from './probes.ts';
import { diagnoseReport, type Measurements } from './report-findings.ts';
import { DEFAULT_EVALUATION, type BySpace, type EvaluationOptions, type Report } from './report.ts';
import { scoreRewriting } from './rewriting.ts';
import { chooseGroups, realSentences, withPartners } from './sample.ts';
import { FULL_EFFORT, scoreSpace, scoreSpaces } from './space-scores.ts';
import { corpusOf, type Subject } from './subject.ts';
import { verdictOn } from './verdict.ts';

export async function evaluate(
  run: Subject,
  chosen: Partial<EvaluationOptions> = {},
  watch: Watch = {},
  losses: LossHistory = [],
): Promise<Report> {
  const corpus = corpusOf(run);
  // Nobody who scores another system's rewrites should wait for more of this run's own scores.
  const brief = chosen.outputs && { stepZero: false, extraProbes: false };
  const options = { ...DEFAULT_EVALUATION, ...chosen, ...brief };
  const { step, model, styles, settings } = run;
  const { effort } = methodOf(settings);
  const set = scoringSet(corpus, options, effort.fitting);
  const scored = set.searched ?? set.heldOut;

  // Rewrites come first, so that a wrong name or file is refused before the slow part.
  const rewritten = options.rewrites ? await scoreRewriting(run, corpus, options, watch) : null;

  const encodings = await encodeForScoring(model, set, watch);
  const { labels } = encodings;
  const { mlp } = FULL_EFFORT;
  await reportProgress(watch, 'Fitting probes');
  const { scores, ...spaces } = scoreSpaces(encodings, FULL_EFFORT, options.erasure);
  await reportProgress(watch, 'Cross-validating probes');
  const crossValidated = crossValidateProbes(encodings.content.heldOut, labels, mlp);
  const bySpace = (measure: (space: Space) => Estimate): BySpace => ({
    style: scores.style && measure('style'),
    content: measure('content'),
  });
  if (options.extraProbes) await reportProgress(watch, 'Taking the description length');
  const lengthOf = (space: Space): Estimate =>
    descriptionLength(encodings[space]!, labels, spaces[space]!.guesses, mlp);
  const lengths = options.extraProbes ? bySpace(lengthOf) : null;

  // Each word's vector takes another pass of the encoder, so fewer sentences are read for it.
  const few = 3 * effort.liveFitting;
  const wordSet = scoringSet(corpus, { ...options, limit: Math.min(options.limit, few) }, few);

  const measured: Measurements = {
    method: settings.method,
    corpus: corpus.name,
    step,
    split: options.split,
    styles,
    sentences: {
      heldOut: sentencesIn(corpus, options.split).length,
      scored: scored.length,
      overLength: scored.filter(({ text }) => tokenise(text).length > settings.maxLength).length,
      fitting: set.fitting.length,
      leftOut: await leftOutBy(run, watch),
    },
    scores,
    crossValidated,
    stepZero: options.stepZero ? await scoreUntrained(run, set, watch) : null,
    frozen: options.stepZero ? await scoreFrozen(model, set, watch) : null,
    rewriting: rewritten?.report ?? null,
    strongestProbe: {
      style: scores.style && strongestProbe(scores.style),
      content: strongestProbe(scores.content, crossValidated),
    },
    balancedProbe:
      rarestStyle(corpus.sentences, styles) &&
      bySpace((space) => balancedProbe(spaces[space]!.guesses, labels)),
    descriptionLength: lengths,
    attended: options.extraProbes ? await probeAttended(model, wordSet, mlp, watch) : null,
  };
  const findings = diagnoseReport(measured, run, losses);
  const ofSpaces = SPACES.flatMap((of) =>
    spaces[of] ? resamplesOf({ of, direction: null }, scored, spaces[of].resample()) : [],
  );
  return {
    verdict: verdictOn(measured, findings, run),
    ...measured,
    findings,
    resamples: [...ofSpaces, ...(rewritten?.resamples ?? [])],
  };
}

function scoringSet(
  corpus: Corpus,
  { split, limit }: EvaluationOptions,
  fitting: number,
): ScoringSet {
  const groups = chooseGroups(corpus, split, limit);
  const real = new Set(realSentences(groups));
  const heldOut = withPartners(groups.map((group) => group.filter((own) => real.has(own))));
  const all = withPartners(groups);
  return {
    styleCount: corpus.styles.length,
    heldOut,
    searched: all.length > heldOut.length ? all : undefined,
    fitting: withPartners(chooseGroups(corpus, 'train', fitting)),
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
  watch: Watch,
): Promise<SpaceScores | null> {
  if (!model.encodeFrozen) return null;
  const fitting = await model.encodeFrozen(textsOf(set.fitting), watch);
  const heldOut = await model.encodeFrozen(textsOf(set.heldOut), watch);
  const searched = set.searched && (await model.encodeFrozen(textsOf(set.searched), watch));
  await reportProgress(watch, 'Fitting probes for the frozen encoder');
  return scoreSpace({ fitting, heldOut, searched }, labelsOf(set), FULL_EFFORT).scores;
}
