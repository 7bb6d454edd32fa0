/** The columns that tables are made of. */
import { strongestProbe } from '../../src/evaluation/frame.ts';
import {
  ADVERSARY as OWN_DISCRIMINATOR,
  FOLLOWING,
  SPACE_MEASURES,
  TEXT_MEASURES,
  type SpaceMeasure,
  type TextMeasure,
} from '../../src/evaluation/measures.ts';
import type { ParaphraseReport, RewriteScores } from '../../src/evaluation/report.ts';
import type { Column, Outcome } from './experiment.ts';

type Space = 'style' | 'content' | 'erasedContent';

const SPACES: Record<Space, string> = {
  style: 'style',
  content: 'content',
  erasedContent: 'erased content',
};

export function ofSpace(space: Space, measure: SpaceMeasure): Column {
  return {
    title: `${SPACE_MEASURES[measure].name}, ${SPACES[space]}`,
    digits: SPACE_MEASURES[measure].digits,
    read: ({ report }) => report?.scores[space]?.[measure],
    atStepZero: ({ report }) => report?.stepZero?.[space]?.[measure],
    resampled: (outcome) => resampledIn(outcome, space, measure),
  };
}

function resampledIn(
  { report }: Outcome,
  of: string,
  measure: string,
  to?: string,
): ReturnType<Required<Column>['resampled']> {
  const found = report?.resamples.find((own) => own.of === of && own.direction?.to === to);
  return found && { sentences: found.sentences, draws: found.scores[measure] };
}

export function strongest(space: 'style' | 'content'): Column {
  return {
    title: `strongest probe, ${space}`,
    digits: 3,
    read: ({ report }) => report?.strongestProbe[space],
    atStepZero: ({ report }) => report?.stepZero?.[space] && strongestProbe(report.stepZero[space]),
    resampled(outcome) {
      const { scores, strongestProbe: best } = outcome.report!;
      const key = (['linearProbe', 'mlpProbe'] as const).find(
        (own) => scores[space]?.[own].value === best[space]?.value,
      );
      return key && resampledIn(outcome, space, key);
    },
  };
}

/** Of all rewrites, or of those into the style `to`. */
export function ofRewrites(
  measure: TextMeasure,
  { writer = 'model', to }: { writer?: keyof RewriteScores; to?: string } = {},
): Column {
  const { name: title, digits } = TEXT_MEASURES[measure];
  return {
    title,
    digits,
    read({ report }) {
      const { overall, directions } = report?.rewriting ?? {};
      return (to ? directions?.find((own) => own.to === to) : overall)?.[writer]?.[measure];
    },
    resampled: (outcome) =>
      writer === 'model' ? resampledIn(outcome, 'rewrites', measure, to) : undefined,
  };
}

export function overCopying(to?: string): Column {
  return { ...ofRewrites('bleu', { writer: 'gain', to }), title: 'BLEU less copying' };
}

/** Of the built-in corpus. A BLEU over both directions hides how unlike they are. */
export const EACH_WAY: Column[] = ['early', 'modern'].map((to) => ({
  ...overCopying(to),
  title: `the same, into ${to}`,
}));

export const FOLLOWING_GAIN: Column = {
  title: FOLLOWING.name,
  digits: FOLLOWING.digits,
  read: ({ report }) => report?.rewriting?.following?.gain,
};

export const WORD_PROBE: Column = {
  title: 'strongest probe, each word',
  digits: 3,
  read: ({ report }) => report?.attended && strongestProbe(report.attended),
};

export const CONTENT_BITS: Column = {
  title: 'description length, content',
  digits: 3,
  read: ({ report }) => report?.descriptionLength?.content,
};

export type DetectorName = keyof ParaphraseReport;

/** In per cent, as papers print them. */
export function ofParaphrases(
  measure: 'accuracy' | 'f1',
  detector: DetectorName = 'content',
  part: 'test' | 'crossValidation' = 'test',
): Column {
  return {
    title: `${part === 'test' ? '' : 'cross-validated '}${measure === 'f1' ? 'F1' : 'accuracy'}`,
    digits: 2,
    read({ paraphrases }) {
      const share = paraphrases?.[detector]?.[part]?.[measure];
      return (
        share && {
          ...share,
          value: 100 * share.value,
          low: 100 * share.low,
          high: 100 * share.high,
        }
      );
    },
  };
}

export const ADVERSARY: Column = {
  title: OWN_DISCRIMINATOR.name,
  digits: OWN_DISCRIMINATOR.digits,
  read: ({ report }) => report?.scores.adversary,
};

export const FROZEN_PROBE: Column = {
  title: 'strongest probe, whole frozen vector',
  digits: 3,
  read: ({ report }) => report?.frozen && strongestProbe(report.frozen),
};

export const REBUILD_BLEU: Column = {
  title: 'rebuild BLEU',
  digits: 2,
  read: ({ report }) => report?.rewriting?.rebuild?.bleu,
};

export const REBUILD_PERPLEXITY: Column = {
  title: 'rebuild perplexity',
  digits: 1,
  read: ({ report }) => report?.rewriting?.rebuild?.perplexity,
};

export const JUDGE_ACCURACY: Column = {
  title: 'judge on real text',
  digits: 3,
  read: ({ report }) => report?.rewriting?.judgeAccuracy,
};

export const PRESERVATION_FLOOR: Column = {
  title: 'preservation floor',
  digits: 3,
  read: ({ report }) => report?.rewriting?.wordVectors?.floor,
};
