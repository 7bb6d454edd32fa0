/** What is off in a full report, which knows more than a frame does. The gravest comes first. */
import type { Measured } from '../math/intervals.ts';
import { percent } from '../support/wording.ts';
import { bothWays, standingOverall } from './against-copying.ts';
import { standingOf } from './comparison.ts';
import { copying, diagnoseSpaces, GROWN_UP, rarestStyle, unevenStyles } from './findings.ts';
import { diagnoseLearning, type LossHistory } from './learning.ts';
import { describeLeftOut } from './left-out.ts';
import { withSign } from './report-rows.ts';
import type { Finding, Report, RewriteReport } from './report.ts';
import { corpusOf, type Subject } from './subject.ts';

export type Measurements = Omit<Report, 'verdict' | 'findings' | 'resamples'>;

const MUCH_LEFT_OUT = 0.1;
/** The share of the labels' bits that a vector must save before that is worth a warning. */
const CLEAR_SAVING = 0.05;
/** How far below the humans' share of rewrites that keep their meaning a model may fall. */
const MEANING_MARGIN = 0.1;
/** Humans keep about twice this overlap on Shakespeare and on Yelp. */
const LEAST_OVERLAP = 0.2;

export function diagnoseReport(report: Measurements, run: Subject, losses: LossHistory): Finding[] {
  const { scores, rewriting, sentences } = report;
  const ofRewrites = rewriting ? diagnoseRewrites(rewriting) : [];
  if (rewriting?.kind === 'given') return ofRewrites;

  const progress = run.step / run.settings.steps;
  const rare = rarestStyle(corpusOf(run).sentences, run.styles);
  const { leftOut } = sentences;
  const ofCorpus: Finding[] = rare ? [unevenStyles(rare, scores)] : [];
  if (leftOut.sentences > MUCH_LEFT_OUT * leftOut.of) {
    const title = 'Much of the corpus was not trained on';
    ofCorpus.push({ kind: 'left-out', title, explanation: describeLeftOut(leftOut) });
  }
  const failed = diagnoseLearning(
    losses,
    run.settings,
    progress < GROWN_UP && run.settings.learningRate > 0,
  );
  if (failed || progress === 0) {
    const lost = ofRewrites.filter(({ kind }) => kind === 'worse-than-copying');
    return [...(failed ? [failed] : []), ...lost, ...ofCorpus];
  }

  const ofSpaces = diagnoseSpaces(scores, progress, report.balancedProbe ?? report.strongestProbe);
  const isExplained = ofSpaces.some(({ kind }) =>
    ['collapse', 'adversary-fooled', 'style-in-content'].includes(kind),
  );
  const hidden = isExplained || progress < GROWN_UP ? null : hiddenLeak(report);
  return [...ofSpaces, ...(hidden ? [hidden] : []), ...ofRewrites, ...ofCorpus];
}

export function diagnoseRewrites(report: RewriteReport): Finding[] {
  if (report.kind === 'retrieved') return [];
  return [worseThanCopying, onlyCopies, garbled, wordsLost, meaningLost].flatMap(
    (check) => check(report) ?? [],
  );
}

function hiddenLeak({ descriptionLength }: Measurements): Finding | null {
  const bits = descriptionLength?.content;
  if (!bits || bits.high > (1 - CLEAR_SAVING) * bits.chance) return null;
  return {
    kind: 'style-in-content',
    title: 'The content vector still carries style',
    explanation:
      `A probe's accuracy hides it, but the vector saves ${percent(1 - bits.value / bits.chance)} of the bits ` +
      'that it takes to name the styles. Some sentences give theirs away.',
  };
}

function worseThanCopying(report: RewriteReport): Finding | null {
  const ways = bothWays(report);
  const lost = ways.filter(({ gain }) => standingOf(gain.bleu!) === 'worse');
  if (lost.length === 0 && standingOverall(report, 'bleu') !== 'worse') return null;
  const [way] = lost.toSorted((a, b) => a.gain.bleu!.value - b.gain.bleu!.value);
  const { model, copying: copied, human, gain } = way ?? report.overall;
  const which = way ? `from ${way.from} to ${way.to} ` : '';
  const shown = (score?: Measured | null): string => score!.value.toFixed(1);
  const humansToo = human?.bleu && human.bleu.high < copied.bleu!.low;
  return {
    kind: 'worse-than-copying',
    title: `The rewrites ${lost.length === 1 ? which : ''}are worse than copying`,
    explanation:
      `Handing each source back unchanged scores a BLEU of ${shown(copied.bleu)}, and the rewrites ${which}score ${shown(model.bleu)}: ${withSign(gain.bleu!, 1)}. ` +
      (humansToo
        ? `But a human's rewrites score only ${shown(human.bleu)}, so BLEU is a poor guide on this corpus.`
        : 'Their edits spoil more than they mend.'),
  };
}

function onlyCopies({ kind, overall }: RewriteReport): Finding | null {
  const { unchanged, wordOverlap } = overall.model;
  if (unchanged.value <= 0.8 && wordOverlap.value <= 0.97) return null;
  const evidence = `${percent(unchanged.value)} of the rewrites are their source, unchanged.`;
  return kind === 'given'
    ? {
        kind: 'only-copies',
        title: 'The outputs are little more than copies',
        explanation: evidence,
      }
    : copying(evidence);
}

function garbled({ rebuild }: RewriteReport): Finding | null {
  if (!rebuild || rebuild.bleu.high >= 30) return null;
  return {
    kind: 'garbled',
    title: 'The generator cannot yet say a sentence back',
    explanation:
      `Asked to keep a sentence's own style, it reaches a BLEU of ${rebuild.bleu.value.toFixed(1)} ` +
      'out of 100, so its rewrites lose content too. Train for longer, or use a method with attention.',
  };
}

/** A judge is content with any sentence of the wanted style, and often with none. */
export function wordsLost({ kind, overall: { model, human } }: RewriteReport): Finding | null {
  const due = Math.min(LEAST_OVERLAP, (human?.wordOverlap.value ?? 1) / 2);
  if (model.wordOverlap.high >= due) return null;
  return {
    kind: 'words-lost',
    title: 'The rewrites have little to do with their sources',
    explanation:
      `Their word overlap is ${model.wordOverlap.value.toFixed(2)}, so whatever style they reach is no success.` +
      (kind === 'given' ? " Check that the lines are in the corpus's order." : ''),
  };
}

function meaningLost({ overall: { model, human } }: RewriteReport): Finding | null {
  const [kept, due] = [model.meaningKept, human?.meaningKept.value];
  if (kept.high >= (due ?? 1) - MEANING_MARGIN) return null;
  const humans = due === undefined ? '' : `, against ${percent(1 - due)} of the humans'`;
  return {
    kind: 'meaning-lost',
    title: 'The rewrites change what was said',
    explanation: `${percent(1 - kept.value)} of them lose a negation, a name or a number, or add a negation${humans}.`,
  };
}
