/** The scores of a space, grouped by the question that they answer, and all of them as a table. */
import type { Scores, SpaceScores } from '../../../evaluation/frame.ts';
import type { Estimate } from '../../../math/estimate.ts';
import type { Cell, Table } from '../../kit/index.ts';
import { SPACES, type Space } from '../scene.ts';

export interface Measure {
  key: Exclude<keyof SpaceScores, 'spread'>;
  label: string;
  help: string;
}

export interface Question {
  title: string;
  /** The space that should score high. The other should stay at chance. */
  highIn: Space;
  measures: Measure[];
}

export const FINDS_STYLE: Question = {
  title: 'Finds style',
  highIn: 'style',
  measures: [
    {
      key: 'vMeasure',
      label: 'V-measure',
      help: 'How well the clusters that k-means finds match the styles.',
    },
    {
      key: 'linearProbe',
      label: 'Linear probe',
      help: 'How often a newly trained linear classifier reads the style from the vector.',
    },
    {
      key: 'mlpProbe',
      label: 'MLP probe',
      help: 'How often a newly trained neural network reads the style from the vector.',
    },
  ],
};

export const FINDS_PARTNER: Question = {
  title: 'Finds partner',
  highIn: 'content',
  measures: [
    {
      key: 'mrr',
      label: 'MRR',
      help: 'The mean of 1 / rank of the partner among 100 sentences of another style.',
    },
    {
      key: 'topTenth',
      label: 'Top 10%',
      help: 'How often the partner is in the nearest tenth of those sentences.',
    },
  ],
};

const MEASURES = [FINDS_STYLE, FINDS_PARTNER].flatMap(({ highIn, measures }) =>
  measures.map((measure) => ({ ...measure, highIn })),
);

export function scoreRow(
  vector: string,
  measure: string,
  good: string,
  now: Estimate,
  before?: Estimate | null,
): Cell[] {
  return [
    vector,
    measure,
    good,
    now.value,
    now.low,
    now.high,
    now.chance,
    before?.value ?? null,
    now.n,
  ];
}

export function spaceRows(
  vector: string,
  space: Space | null,
  now: SpaceScores | null,
  before?: SpaceScores | null,
): Cell[][] {
  return MEASURES.flatMap(({ key, label, highIn }) => {
    const estimate = now?.[key];
    const good = space ? (space === highIn ? 'high' : 'low') : '–';
    return estimate ? [scoreRow(vector, label, good, estimate, before?.[key])] : [];
  });
}

export function scoreTable(title: string, scores: Scores, stepZero: Scores | null): Table {
  const { adversary, erasedContent } = scores;
  return {
    title,
    columns: [
      'Vector',
      'Measure',
      'Good is',
      'Score',
      '95% from',
      '95% to',
      'Chance',
      'Step 0',
      'n',
    ],
    rows: [
      ...SPACES.flatMap((space) => spaceRows(space, space, scores[space], stepZero?.[space])),
      ...(adversary
        ? [scoreRow('content', 'Adversary', 'low', adversary, stepZero?.adversary)]
        : []),
      ...spaceRows('content, erased', 'content', erasedContent, stepZero?.erasedContent),
    ],
  };
}
