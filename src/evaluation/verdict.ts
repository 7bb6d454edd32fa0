/** What a report comes to, in plain words. It claims a gain only where a paired bootstrap shows one. */
import type { Estimate } from '../math/intervals.ts';
import { percent } from '../support/wording.ts';
import { standingOf } from './comparison.ts';
import { strongestProbe } from './frame.ts';
import { nextStep } from './next-step.ts';
import type { Measurements } from './report-findings.ts';
import { withSign } from './report-rows.ts';
import type { Finding, RewriteReport, Verdict } from './report.ts';
import type { Subject } from './subject.ts';

const AGAINST_COPYING = {
  better: 'The rewrites beat copying',
  worse: 'The rewrites are worse than copying',
  'not shown': 'The rewrites are not shown to beat copying',
};

/** The gravest first. */
const OF_SPACES: [Finding['kind'], string][] = [
  ['collapse', 'A space has collapsed'],
  ['uneven-styles', 'One style is too rare for the probes to say much'],
  ['style-not-learned', 'The style vector says little about style'],
  ['content-lost', 'The content vector has lost the content'],
  ['adversary-fooled', 'Style leaks into the content vector'],
  ['style-in-content', 'Style leaks into the content vector'],
  ['content-in-style', 'Content leaks into the style vector'],
];

export function verdictOn(report: Measurements, findings: Finding[], run: Subject): Verdict {
  const { rewriting } = report;
  const next = nextStep(report, findings, run);
  const ofRewrites = rewriting ? rewriteReasons(rewriting) : [];
  if (rewriting?.kind === 'given')
    return { title: `${rewriteTitle(rewriting)}.`, reasons: ofRewrites, next };

  if (run.step === 0) return { title: 'This run has not been trained.', reasons: ofRewrites, next };
  const failed = findings.find(({ kind }) => kind === 'learned-nothing' || kind === 'loss-rose');
  if (failed)
    return { title: `${failed.title}.`, reasons: [failed.explanation, ...ofRewrites], next };

  const titles = [...(rewriting ? [rewriteTitle(rewriting)] : []), spaceTitle(report, findings)];
  return {
    title: `${titles.join('. ')}.`,
    reasons: [...ofRewrites, ...spaceReasons(report)],
    next,
  };
}

function rewriteTitle({ kind, overall: { model, gain } }: RewriteReport): string {
  if (kind === 'retrieved') return 'This method retrieves sentences, and writes none';
  if (gain.bleu && standingOf(gain.bleu) === 'better' && standingOf(gain.chrF!) === 'worse') {
    return 'The rewrites beat copying in BLEU, but lose to it in chrF';
  }
  if (gain.bleu) return AGAINST_COPYING[standingOf(gain.bleu)];
  if (model.bleu) return 'There are too few rewrites to judge';
  if (!gain.transferStrength) return 'With no references and no judge, the rewrites are untested';
  return standingOf(gain.transferStrength) === 'better'
    ? 'The rewrites reach their style more often than copying does'
    : AGAINST_COPYING['not shown'];
}

function spaceTitle(report: Measurements, findings: Finding[]): string {
  const found = OF_SPACES.find(([kind]) => findings.some((own) => own.kind === kind));
  if (found) return found[1];
  const { low, chance, n } = report.strongestProbe.content;
  if (low > chance) return 'Some style is left in the content vector';
  return findings.some(({ kind }) => kind === 'few-sentences')
    ? `${n} sentences are too few to rule out style in the content vector`
    : 'No probe finds style in the content vector';
}

function rewriteReasons({
  overall: { model, copying, human, gain },
  following,
}: RewriteReport): string[] {
  const { bleu, transferStrength, meaningKept, wordOverlap } = model;
  return [
    bleu &&
      `BLEU is ${bleu.value.toFixed(1)}, against ${copying.bleu!.value.toFixed(1)} for copying${gain.bleu ? `: ${withSign(gain.bleu, 1)} by a paired bootstrap` : ''}.`,
    transferStrength &&
      `The judge takes ${percent(transferStrength.value)} for the wanted style, against ${percent(copying.transferStrength!.value)} of copies. Word overlap with the source is ${wordOverlap.value.toFixed(2)}.`,
    `${percent(meaningKept.value)} keep their negation, names and numbers${human ? `, against ${percent(human.meaningKept.value)} of the humans'` : ''}.`,
    following &&
      (standingOf(following.gain) === 'better'
        ? `They follow an example sentence: ${withSign(following.gain, 3)} of its style words.`
        : 'They are not shown to follow an example sentence, beyond which style it has and how strongly.'),
  ].filter((reason) => typeof reason === 'string');
}

function spaceReasons({ strongestProbe: plain, balancedProbe, attended }: Measurements): string[] {
  const { style, content } = balancedProbe ?? plain;
  const right = ({ value }: Estimate): string => percent(value);
  const opening = balancedProbe ? 'With every style counted alike, the' : 'The';
  const source = style
    ? `${right(style)} of the time from the style vector, and ${right(content)} from content`
    : `${right(content)} of the time from the content vector`;
  return [
    `${opening} strongest probe names the style ${source}; chance is ${percent(content.chance)}.`,
    ...(attended && !balancedProbe && strongestProbe(attended).value > content.value
      ? [
          `From the vectors of each word, which the generator also sees, it is right ${right(strongestProbe(attended))} of the time.`,
        ]
      : []),
  ];
}
