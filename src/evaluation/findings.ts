/** Reads a scorecard and says in plain words what is off. */
import type { Estimate } from '../math/intervals.ts';
import type { Frame, Probes, SampleSentence, Scores } from './frame.ts';
import type { Finding, RewriteReport } from './report.ts';
import { isSameText } from '../text/scoring-tokens.ts';

/** How far above chance the whole of an interval must lie before it is worth a warning. */
const CLEAR_LEAD = 0.1;
const COLLAPSED_SPREAD = 1e-3;
const FEW_SENTENCES = 100;
/** Before this share of its steps, a run that has not learned something is only young. */
const GROWN_UP = 0.5;

const percent = (share: number): string => `${Math.round(100 * share)}%`;
const isClearlyAboveChance = ({ low, chance }: Estimate): boolean => low > chance + CLEAR_LEAD;

/** What is off in a live frame of a run that ends at step `steps`. */
export function diagnoseFrame(frame: Frame, sample: SampleSentence[], steps: number): Finding[] {
  const progress = frame.step / steps;
  const copied = frame.rewrites.filter(({ sentence, text }) =>
    isSameText(text, sample[sentence].text),
  );
  const onlyCopies = progress >= GROWN_UP && copied.length >= Math.max(4, frame.rewrites.length);
  return [
    ...diagnoseSpaces(frame.scores, progress),
    ...(onlyCopies ? [copying(`All ${copied.length} sample rewrites are their source.`)] : []),
  ];
}

/** `progress` is the share of its steps that the run has taken. */
export function diagnoseSpaces(
  measured: Scores,
  progress: number,
  crossValidated: Probes | null = null,
): Finding[] {
  if (progress === 0) return [];
  const stronger =
    crossValidated && bestProbe(crossValidated).value > bestProbe(measured.content).value;
  const scores = stronger
    ? { ...measured, content: { ...measured.content, ...crossValidated } }
    : measured;
  const collapsed = collapse(scores);
  if (collapsed) return [collapsed];
  const checks =
    progress >= GROWN_UP
      ? [styleInContent, styleNotLearned, contentInStyle, contentLost, fewSentences]
      : [adversaryFooled, fewSentences];
  return checks.flatMap((check) => check(scores) ?? []);
}

export function diagnoseRewrites({ kind, rebuild, overall }: RewriteReport): Finding[] {
  if (kind === 'retrieved') return [];
  const { unchanged, wordOverlap } = overall.model;
  if (unchanged.value > 0.8 || wordOverlap.value > 0.97) {
    return [copying(`${percent(unchanged.value)} of the rewrites are their source, unchanged.`)];
  }
  if (!rebuild || rebuild.bleu.high >= 30) return [];
  return [
    {
      kind: 'garbled',
      title: 'The generator cannot yet say a sentence back',
      explanation:
        `Asked to keep a sentence's own style, it reaches a BLEU of ${rebuild.bleu.value.toFixed(1)} ` +
        'out of 100, so its rewrites lose content too. Train for longer, or use a method with attention.',
    },
  ];
}

function copying(evidence: string): Finding {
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

function bestProbe({ linearProbe, mlpProbe }: Probes): Estimate {
  return mlpProbe.value > linearProbe.value ? mlpProbe : linearProbe;
}

function adversaryFooled({ content, adversary }: Scores): Finding | null {
  const probe = bestProbe(content);
  if (!adversary || !isClearlyAboveChance(probe) || probe.low <= adversary.high) return null;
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

function styleInContent(scores: Scores): Finding | null {
  const probe = bestProbe(scores.content);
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

function styleNotLearned({ style }: Scores): Finding | null {
  if (!style) return null;
  const probe = bestProbe(style);
  if (probe.high > probe.chance + CLEAR_LEAD) return null;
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
