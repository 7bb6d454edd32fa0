/** Reads the scores of the two spaces, and says in plain words what is off. */
import type { Estimate } from '../math/intervals.ts';
import type { Settings } from '../methods/settings.ts';
import { tally } from '../support/arrays.ts';
import { percent, quoted } from '../support/wording.ts';
import { isSameText } from '../text/scoring-tokens.ts';
import { strongestProbe, type Frame, type SampleSentence, type Scores } from './frame.ts';
import { diagnoseLearning, type LossHistory } from './learning.ts';
import type { BySpace, Finding } from './report.ts';

/** How far above chance the whole of an interval must lie before it is worth a warning. */
const CLEAR_LEAD = 0.1;
const COLLAPSED_SPREAD = 1e-3;
const FEW_SENTENCES = 100;
/** Before this share of its steps, a run that has not learned something is only young. */
export const GROWN_UP = 0.5;
/** A style is rare with less than this part of an even share. */
const RARE = 0.2;

/** The scores, and the probe of each space that is to be believed. */
type Evidence = Scores & { probes: BySpace };

/** Where guessing is nearly always right, there is less room above it. */
export const clearLevel = ({ chance }: Estimate): number =>
  chance + Math.min(CLEAR_LEAD, (1 - chance) / 4);
const isClearlyAboveChance = (probe: Estimate): boolean => probe.low > clearLevel(probe);

export interface LiveRun {
  settings: Settings;
  styles: readonly string[];
  sample: SampleSentence[];
  losses: LossHistory;
}

export function diagnoseFrame(
  frame: Frame,
  { settings, styles, sample, losses }: LiveRun,
): Finding[] {
  const progress = frame.step / settings.steps;
  const soFar = losses.filter(({ step }) => step <= frame.step);
  const failed = diagnoseLearning(soFar, settings, progress < GROWN_UP);
  if (failed) return [failed];
  const rare = rarestStyle(sample, styles);
  const copied = frame.rewrites.filter(({ sentence, text }) =>
    isSameText(text, sample[sentence].text),
  );
  const onlyCopies = progress >= GROWN_UP && copied.length >= Math.max(4, frame.rewrites.length);
  return [
    ...(rare ? [unevenStyles(rare, frame.scores)] : []),
    ...diagnoseSpaces(frame.scores, progress),
    ...(onlyCopies ? [copying(`All ${copied.length} sample rewrites are their source.`)] : []),
  ];
}

/** `progress` is the share of its steps that the run has taken. */
export function diagnoseSpaces(
  scores: Scores,
  progress: number,
  probes: BySpace = {
    style: scores.style && strongestProbe(scores.style),
    content: strongestProbe(scores.content),
  },
): Finding[] {
  if (progress === 0) return [];
  const collapsed = collapse(scores);
  if (collapsed) return [collapsed];
  const checks =
    progress >= GROWN_UP
      ? [styleInContent, styleNotLearned, contentInStyle, contentLost, fewSentences]
      : [adversaryFooled, fewSentences];
  return checks.flatMap((check) => check({ ...scores, probes }) ?? []);
}

export interface RareStyle {
  name: string;
  share: number;
}

/** Null unless it is rare. */
export function rarestStyle(
  sentences: readonly { style: number }[],
  styles: readonly string[],
): RareStyle | null {
  const counts = tally(sentences.map(({ style }) => style));
  const rarest = styles
    .map((name, style) => ({ name, share: (counts.get(style) ?? 0) / sentences.length }))
    .reduce((least, next) => (next.share < least.share ? next : least));
  return rarest.share < RARE / styles.length ? rarest : null;
}

export function unevenStyles({ name, share }: RareStyle, { content }: Scores): Finding {
  return {
    kind: 'uneven-styles',
    title: 'One style has very few sentences',
    explanation:
      `${quoted(name)} has ${percent(share)} of them, and always naming the commonest style is right ` +
      `${percent(content.linearProbe.chance)} of the time. A probe's accuracy says next to nothing about the rare one.`,
  };
}

export function copying(evidence: string): Finding {
  return {
    kind: 'only-copies',
    title: 'The generator only copies',
    explanation:
      `${evidence} Copying keeps the content perfectly and transfers nothing: the generator ` +
      'gets all it needs from the content and ignores the style vector.',
  };
}

function collapse(scores: Scores): Finding | null {
  const space = (['content', 'style'] as const).find(
    (name) => scores[name] && scores[name].spread < COLLAPSED_SPREAD,
  );
  if (!space) return null;
  return {
    kind: 'collapse',
    title: `The ${space} space has collapsed`,
    explanation:
      `Every sentence gets almost the same ${space} vector, so its map and scores mean little. ` +
      "Lower the learning rate or the discriminator's weight.",
  };
}

function adversaryFooled({ probes: { content: probe }, adversary }: Evidence): Finding | null {
  // A balanced probe has another chance, and cannot be set against the adversary.
  if (adversary?.chance !== probe.chance) return null;
  if (!isClearlyAboveChance(probe) || probe.low <= adversary.high) return null;
  if (adversary.value - adversary.chance > (probe.value - probe.chance) / 2) return null;
  return {
    kind: 'adversary-fooled',
    title: 'The discriminator is fooled, but a new probe is not',
    explanation:
      `The model's own discriminator is right ${percent(adversary.value)} of the time, yet a new ` +
      `probe reads the style from the same content vectors ${percent(probe.value)} of the time ` +
      `(chance is ${percent(probe.chance)}). The style was hidden from one critic, not removed.`,
  };
}

function styleInContent(scores: Evidence): Finding | null {
  const probe = scores.probes.content;
  if (!isClearlyAboveChance(probe)) return null;
  return (
    adversaryFooled(scores) ?? {
      kind: 'style-in-content',
      title: 'The content vector still carries style',
      explanation:
        `A new probe reads the style from it ${percent(probe.value)} of the time (chance is ` +
        `${percent(probe.chance)}), however well mixed the map may look.`,
    }
  );
}

function styleNotLearned({ probes: { style: probe } }: Evidence): Finding | null {
  if (!probe || probe.high > clearLevel(probe)) return null;
  return {
    kind: 'style-not-learned',
    title: 'The style vector says little about style',
    explanation:
      `A new probe on it is right ${percent(probe.value)} of the time, and chance is ` +
      `${percent(probe.chance)}. The styles may be too alike, or the run too short.`,
  };
}

function contentInStyle({ style }: Scores): Finding | null {
  if (!style?.mrr || style.mrr.low < style.mrr.chance + 2 * CLEAR_LEAD) return null;
  return {
    kind: 'content-in-style',
    title: 'Content leaks into the style vector',
    explanation:
      `The style vector alone finds a sentence's partner with an MRR of ${style.mrr.value.toFixed(2)} ` +
      `(chance is ${style.mrr.chance.toFixed(2)}). A smaller style vector has less room for content.`,
  };
}

function contentLost({ content: { mrr } }: Scores): Finding | null {
  if (!mrr || mrr.high > mrr.chance + 2 * CLEAR_LEAD) return null;
  return {
    kind: 'content-lost',
    title: 'The content vector has lost the content',
    explanation:
      `It finds a sentence's partner with an MRR of only ${mrr.value.toFixed(2)} (chance is ` +
      `${mrr.chance.toFixed(2)}). A vector that says nothing also hides style, so a low probe is no success here.`,
  };
}

function fewSentences({ content: { linearProbe: probe } }: Scores): Finding | null {
  if (probe.n >= FEW_SENTENCES) return null;
  return {
    kind: 'few-sentences',
    title: 'These scores rest on few sentences',
    explanation: `Only ${probe.n} are held out, so read the intervals rather than the figures.`,
  };
}
