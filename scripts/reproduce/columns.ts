/** The columns that tables are made of. */
import {
  ADVERSARY as OWN_DISCRIMINATOR,
  SPACE_MEASURES,
  TEXT_MEASURES,
  type SpaceMeasure,
  type TextMeasure,
} from '../../src/evaluation/measures.ts';
import type { ParaphraseReport, RewriteScores } from '../../src/evaluation/report.ts';
import type { Column } from './experiment.ts';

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
  };
}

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

export const CROSS_VALIDATED: Column = {
  title: 'better cross-validated probe, content',
  digits: 3,
  read({ report }) {
    if (!report?.crossValidated) return null;
    const { linearProbe, mlpProbe } = report.crossValidated;
    return mlpProbe.value > linearProbe.value ? mlpProbe : linearProbe;
  },
};

export const FROZEN_PROBE: Column = {
  title: 'linear probe, whole frozen vector',
  digits: 3,
  read: ({ report }) => report?.frozen?.linearProbe,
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
