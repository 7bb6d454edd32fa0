/** ADNet on T5: on a small corpus, on a large one, and without pairs. */
import {
  EACH_WAY,
  FOLLOWING_GAIN,
  ofRewrites,
  ofSpace,
  overCopying,
  strongest,
  WORD_PROBE,
} from '../columns.ts';
import type { Column, Study } from '../experiment.ts';

/** Each held-out sentence costs it as much as a training step costs a GRU model. */
const evaluation = { stepZero: false, rebuild: false, following: false, limit: 1000 };

const columnsTo = (to?: string): Column[] => [
  ofRewrites('bleu', { to }),
  { ...ofRewrites('bleu', { writer: 'copying', to }), title: 'BLEU of copying' },
  overCopying(to),
  ofRewrites('unchanged', { to }),
  strongest('style'),
  strongest('content'),
  WORD_PROBE,
  ofSpace('content', 'mrr'),
];

export const WRITER: Study = {
  experiments: [
    {
      name: 'disfl-qa-writer',
      corpus: 'disfl-qa',
      preset: 'writer',
      seeds: [1, 2, 3],
      evaluation: { ...evaluation, to: 'fluent' },
    },
    {
      name: 'disfl-qa-classroom',
      corpus: 'disfl-qa',
      preset: 'classroom',
      evaluation: { stepZero: false, limit: 1000 },
    },
    {
      name: 'built-in-writer',
      corpus: 'built-in',
      preset: 'writer',
      evaluation: { ...evaluation, following: true },
    },
    {
      name: 'yelp-writer',
      corpus: 'yelp',
      preset: 'writer',
      changes: { favoursWords: false },
      evaluation: { ...evaluation, limit: 4000, judge: true },
    },
  ],
  verdicts: [
    {
      label: '[`writer`, 800 pairs of Disfl-QA, into fluent](#the-writer)',
      experiment: 'disfl-qa-writer',
    },
    {
      label: '[`classroom`, the same pairs, both ways](#the-writer)',
      experiment: 'disfl-qa-classroom',
    },
  ],
  claims: [
    {
      text: 'Style is continuous: a rewrite follows its example',
      column: FOLLOWING_GAIN,
      higher: 'built-in-writer',
    },
  ],
  tables: [
    {
      name: 'disfl-qa',
      columns: columnsTo('fluent'),
      rows: [
        { label: '`writer`', experiment: 'disfl-qa-writer' },
        { label: '`classroom`', experiment: 'disfl-qa-classroom' },
      ],
    },
    {
      name: 'built-in-writer',
      columns: columnsTo().toSpliced(3, 0, ...EACH_WAY),
      rows: [{ label: '`writer`', experiment: 'built-in-writer' }],
    },
  ],
};
