/** Every measure, once. The terminal, the scorecard, Compare, Learn, exports and the results page read it. */
import type { Estimate } from '../math/intervals.ts';
import type { Scores, Space, SpaceScores } from './frame.ts';
import type { TextScores } from './report.ts';

export interface Measure {
  name: string;
  /** Decimal places. */
  digits: number;
  /** The question that it answers. */
  asks: string;
  /** What it is, and where chance lies. A score carries its own exact chance. */
  explanation: string;
  /** How it can mislead. */
  caveat: string;
}

export type Aim = 'high' | 'low' | 'near chance';
export type SpaceMeasure = Exclude<keyof SpaceScores, 'spread'>;
export type TextMeasure = keyof TextScores;

/** A measure as it is taken of one space. */
export interface Score extends Measure {
  space: Space;
  aim: Aim;
  read(scores: Scores): Estimate | null;
}

const FINDS_STYLE = { style: 'high', content: 'near chance' } as const;
const FINDS_PARTNER = { style: 'low', content: 'high' } as const;

export const SPACE_MEASURES: Record<SpaceMeasure, Measure & { aim: Record<Space, Aim> }> = {
  vMeasure: {
    name: 'V-measure',
    digits: 3,
    aim: { style: 'high', content: 'low' },
    asks: 'Do the styles form clusters?',
    explanation:
      'k-means clusters the vectors without looking at their labels. It is 1 when the clusters are the styles, and 0 when they are unrelated.',
    caveat: 'It sees only the largest structure. It can be 0 while a probe reads the style easily.',
  },
  linearProbe: {
    name: 'linear probe',
    digits: 3,
    aim: FINDS_STYLE,
    asks: 'Can style be read from this vector?',
    explanation:
      'How often a new linear classifier guesses the style from the frozen vectors. Chance is 0.5 for two equally common styles.',
    caveat: 'A vector that says nothing at all also leaves a probe at chance.',
  },
  mlpProbe: {
    name: 'MLP probe',
    digits: 3,
    aim: FINDS_STYLE,
    asks: 'Is style there in a form that a line cannot cut?',
    explanation: 'How often a new small neural network guesses the style from the frozen vectors.',
    caveat: 'A probe gives a lower bound: a larger or more patient one may read more.',
  },
  mrr: {
    name: 'partner MRR',
    digits: 3,
    aim: FINDS_PARTNER,
    asks: 'Does this vector know what the sentence says?',
    explanation:
      'Hide a sentence’s translation among others, 100 in all, and sort them by distance. First place scores 1, second ½, third ⅓, and the mean of these is the mean reciprocal rank. Chance is 0.05.',
    caveat: 'It needs pairs, and partners that share most of their words are easy to find.',
  },
  topTenth: {
    name: 'top tenth',
    digits: 3,
    aim: FINDS_PARTNER,
    asks: 'Is the partner at least near?',
    explanation: 'How often the translation is among the nearest ten of those 100. Chance is 0.1.',
    caveat: 'It reaches 1 long before the partner comes first.',
  },
};

/** Too slow for a frame, so only a full evaluation has them. */
export const REPORT_MEASURES = {
  balancedProbe: {
    name: 'balanced probe',
    digits: 3,
    aim: FINDS_STYLE,
    asks: 'Is a rare style read too?',
    explanation:
      'The stronger probe’s accuracy on each style, averaged. It is shown where one style has very few sentences.',
    caveat: 'It rests on the few held-out sentences of the rare style, so its interval is wide.',
  },
  descriptionLength: {
    name: 'description length',
    digits: 3,
    aim: { style: 'low', content: 'near chance' },
    asks: 'How much does the vector tell about style?',
    explanation:
      'The bits that it takes to name a sentence’s style to someone who has its vector, and learns to read it as they go. Chance is 1 for two equally common styles. A few sentences that give their style away save bits, and barely move accuracy.',
    caveat: 'Like a probe, it finds only what its classifiers can learn.',
  },
} satisfies Record<string, Measure & { aim: Record<Space, Aim> }>;

export const FOLLOWING: Measure = {
  name: 'following',
  digits: 3,
  asks: 'Is style more than a switch?',
  explanation:
    'How many more of a sentence’s style words a rewrite takes up when that sentence is the example than when another is, of the same style and as strongly marked. It is 0 where the style vector is only a switch or a dial.',
  caveat: 'It counts a corpus’s commonest words and marks, so it misses word order and rare words.',
};

export const ADVERSARY: Score = {
  space: 'content',
  read: ({ adversary }) => adversary,
  name: 'adversary',
  digits: 3,
  aim: 'near chance',
  asks: 'Has the encoder beaten its own discriminator?',
  explanation:
    'How often the model’s own discriminator, which the encoder trains against, reads the style from the content vector.',
  caveat: 'It proves nothing alone. Where it and a probe disagree, believe the higher one.',
};

export const TEXT_MEASURES: Record<TextMeasure, Measure & { aim: Aim }> = {
  bleu: {
    name: 'BLEU',
    digits: 2,
    aim: 'high',
    asks: 'Is the rewrite like a human’s?',
    explanation: 'From 0 to 100, how many runs of one to four words it shares with a reference.',
    caveat: 'Copying the source already scores well. Only what lies above that was earned.',
  },
  chrF: {
    name: 'chrF',
    digits: 2,
    aim: 'high',
    asks: 'Is it spelt like a human’s?',
    explanation:
      'From 0 to 100, how many runs of one to six characters it shares with a reference. It gives part marks for an ending.',
    caveat: 'Copying scores even better than on BLEU.',
  },
  sari: {
    name: 'SARI',
    digits: 2,
    aim: 'high',
    asks: 'Did it make a human’s edits?',
    explanation:
      'From 0 to 100, how well the words that it adds, keeps and deletes match those that the references do.',
    caveat: 'Almost any edit beats copying, which adds and deletes nothing. Read it beside BLEU.',
  },
  exactMatch: {
    name: 'exact match',
    digits: 3,
    aim: 'high',
    asks: 'Is it the human’s very sentence?',
    explanation: 'The share of rewrites that are a reference, word for word.',
    caveat: 'It is near 0 wherever a sentence has many good rewrites.',
  },
  meaningKept: {
    name: 'meaning kept',
    digits: 3,
    aim: 'high',
    asks: 'Did the facts survive?',
    explanation: 'The share of rewrites that keep their source’s negation, names and numbers.',
    caveat:
      'Copying scores perfectly, and it knows English words only. Where the style is the sentiment or a slip of the tongue, humans drop such words too.',
  },
  transferStrength: {
    name: 'transfer strength',
    digits: 3,
    aim: 'high',
    asks: 'Did the rewrite change style?',
    explanation:
      'The share of rewrites that a separately trained judge takes for the target style.',
    caveat: 'Answering “Verily, thou art” to everything would score perfectly.',
  },
  wordOverlap: {
    name: 'word overlap',
    digits: 3,
    aim: 'high',
    asks: 'Did the rewrite keep the words?',
    explanation: 'Of the words in the source or the rewrite, the share that are in both.',
    caveat: 'Copying scores perfectly, and a good rewrite must change some words.',
  },
  contentPreservation: {
    name: 'content preservation',
    digits: 3,
    aim: 'high',
    asks: 'Did the rewrite keep the content?',
    explanation:
      'The cosine between source and rewrite, each summarised by pretrained word vectors.',
    caveat:
      'Copying scores perfectly, and unrelated sentences score high. Read it against that floor, and together with transfer strength.',
  },
  perplexity: {
    name: 'perplexity',
    digits: 1,
    aim: 'low',
    asks: 'Is the rewrite fluent?',
    explanation: 'How surprised a language model of the corpus is by each word. Lower is smoother.',
    caveat: 'Dull sentences are the least surprising.',
  },
  unchanged: {
    name: 'unchanged',
    digits: 3,
    aim: 'low',
    asks: 'Did the model do anything?',
    explanation: 'The share of rewrites that are their source, word for word.',
    caveat: 'Some sentences read the same in both styles.',
  },
};

export const MEASURES = { ...SPACE_MEASURES, ...TEXT_MEASURES };
export const SPACE_MEASURE_KEYS = Object.keys(SPACE_MEASURES) as SpaceMeasure[];
export const TEXT_MEASURE_KEYS = Object.keys(TEXT_MEASURES) as TextMeasure[];

export function scoreOf(space: Space, key: SpaceMeasure): Score {
  const measure = SPACE_MEASURES[key];
  return { ...measure, space, aim: measure.aim[space], read: (s) => s[space]?.[key] ?? null };
}
