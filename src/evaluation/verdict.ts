/** What a report comes to, in plain words. It claims a gain only where a paired bootstrap shows one. */
import type { Estimate } from '../math/intervals.ts';
import { percent } from '../support/wording.ts';
import { bothWays, standingOverall } from './against-copying.ts';
import { standingOf } from './comparison.ts';
import { strongestProbe } from './frame.ts';
import { nextStep } from './next-step.ts';
import { wordsLost, type Measurements } from './report-findings.ts';
import { withSign } from './report-rows.ts';
import type { Finding, RewriteReport, RewriteScores, Verdict } from './report.ts';
import type { Subject } from './subject.ts';

const AGAINST_COPYING = {
  better: 'The rewrites beat copying',
  worse: 'The rewrites are worse than copying',
  'not shown': 'The rewrites are not shown to beat copying',
};

/** The gravest first. */
const OF_SPACES: [Finding['kind'], string][] = [
  ['uneven-styles', 'One style is too rare for the probes to say much'],
  ['collapse', 'A space has collapsed'],
  ['style-not-learned', 'The style vector says little about style'],
  ['content-lost', 'The content vector has lost the content'],
  ['adversary-fooled', 'Style leaks into the content vector'],
  ['style-in-content', 'Style leaks into the content vector'],
  ['content-in-style', 'Content leaks into the style vector'],
];

type Judged = Pick<Measurements, 'step' | 'rewriting' | 'strongestProbe'>;

const failureIn = (findings: Finding[]): Finding | undefined =>
  findings.find(({ kind }) => kind === 'learned-nothing' || kind === 'loss-rose');

export function verdictOn(report: Measurements, findings: Finding[], run: Subject): Verdict {
  const { rewriting, step } = report;
  const failed = failureIn(findings);
  const hasSpaces = !failed && step > 0 && rewriting?.kind !== 'given';
  return {
    title: titleOf(report, findings),
    reasons: [
      ...(failed ? [failed.explanation] : []),
      ...(rewriting ? rewriteReasons(rewriting) : []),
      ...(hasSpaces ? spaceReasons(report) : []),
    ],
    next: nextStep(report, findings, run),
  };
}

export function titleOf(report: Judged, findings: Finding[]): string {
  const { rewriting, step } = report;
  if (rewriting?.kind === 'given') return `${rewriteTitle(rewriting, findings)}.`;
  if (step === 0) return 'This run has not been trained.';
  const failed = failureIn(findings);
  if (failed) return `${failed.title}.`;
  return `${rewriting ? `${rewriteTitle(rewriting, findings)}. ` : ''}${spaceTitle(report, findings)}.`;
}

function rewriteTitle(report: RewriteReport, findings: Finding[]): string {
  const { model, gain } = report.overall;
  if (report.kind === 'retrieved') return 'This method retrieves sentences, and writes none';
  const [won, lost, tied] = (['better', 'worse', 'not shown'] as const).map((standing) =>
    bothWays(report).find((way) => standingOf(way.gain.bleu!) === standing),
  );
  if (won && (lost || tied)) {
    return `The rewrites beat copying from ${won.from} to ${won.to}, ${lost ? 'and lose to it' : 'but not'} the other way`;
  }
  if (lost && tied) {
    return `The rewrites are worse than copying from ${lost.from} to ${lost.to}, and not shown to beat it the other way`;
  }
  const standing = standingOverall(report, 'bleu');
  if (standing === 'better' && standingOverall(report, 'chrF') === 'worse') {
    return 'The rewrites beat copying in BLEU, but lose to it in chrF';
  }
  if (
    (standing ?? 'not shown') === 'not shown' &&
    findings.some(({ kind }) => kind === 'only-copies')
  ) {
    return 'The rewrites are little more than copies';
  }
  if (standing) return AGAINST_COPYING[standing];
  const unrelated = wordsLost(report);
  if (unrelated) return unrelated.title;
  if (model.bleu || (model.transferStrength && !gain.transferStrength)) {
    return 'There are too few rewrites to judge';
  }
  if (report.judge?.beatsChance === false) {
    return 'With no references, and a judge that cannot tell the styles apart, the rewrites are untested';
  }
  if (!gain.transferStrength) return 'With no references and no judge, the rewrites are untested';
  return standingOf(gain.transferStrength) === 'better'
    ? 'The rewrites reach their style more often than copying does'
    : AGAINST_COPYING['not shown'];
}

function spaceTitle(report: Judged, findings: Finding[]): string {
  const found = OF_SPACES.find(([kind]) => findings.some((own) => own.kind === kind));
  if (found) return found[1];
  const { low, chance, n } = report.strongestProbe.content;
  if (low > chance) return 'Some style is left in the content vector';
  return findings.some(({ kind }) => kind === 'few-sentences')
    ? `${n} sentences are too few to rule out style in the content vector`
    : 'No probe finds style in the content vector';
}

function rewriteReasons(report: RewriteReport): string[] {
  const { overall, following } = report;
  const { model, copying, human } = overall;
  const { transferStrength, meaningKept, wordOverlap } = model;
  const ways = bothWays(report);
  return [
    ...ways.map((way) => bleuReason(`From ${way.from} to ${way.to}, BLEU`, way)),
    ways.every(({ gain }) => standingOf(gain.bleu!) === 'not shown') &&
      bleuReason(ways.length > 0 ? 'Over both, BLEU' : 'BLEU', overall),
    transferStrength &&
      `The judge takes ${percent(transferStrength.value)} for the wanted style, against ${percent(copying.transferStrength!.value)} of copies. Word overlap with the source is ${wordOverlap.value.toFixed(2)}.`,
    `${percent(meaningKept.value)} of the rewrites keep their negation, names and numbers${human ? `, against ${percent(human.meaningKept.value)} of the humans'` : ''}.`,
    following &&
      (standingOf(following.gain) === 'better'
        ? `They follow an example sentence: ${withSign(following.gain, 3)} of its style words.`
        : 'They are not shown to follow an example sentence, beyond which style it has and how strongly.'),
  ].filter((reason) => typeof reason === 'string');
}

function bleuReason(opening: string, { model, copying, gain }: RewriteScores): string | null {
  if (!model.bleu) return null;
  const gained = gain.bleu ? `: ${withSign(gain.bleu, 1)} by a paired bootstrap` : '';
  return `${opening} is ${model.bleu.value.toFixed(1)}, against ${copying.bleu!.value.toFixed(1)} for copying${gained}.`;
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
