/** The experiments of Dave's thesis. */
import { ADVERSARY, FROZEN_PROBE, ofParaphrases, ofSpace, strongest } from '../columns.ts';
import { RECORDED, type Study } from '../experiment.ts';

const TINY_BERT = 'google/bert_uncased_L-2_H-128_A-2';
const SPACES_ONLY = { rewrites: false };

export const SPLIT_ENCODER: Study = {
  experiments: [
    {
      name: 'shakespeare-pretrained',
      corpus: 'shakespeare',
      preset: 'pretrained',
      evaluation: SPACES_ONLY,
      paraphrases: { withBaseline: false },
    },
    {
      // BERT base would take days on a processor. An epoch is 1,150 steps.
      name: 'shakespeare-thesis',
      corpus: 'shakespeare',
      preset: 'thesis',
      changes: { encoder: TINY_BERT },
      evaluation: SPACES_ONLY,
      ...RECORDED,
    },
    {
      // Its sentences are long, so this is a seventh of the preset's work.
      name: 'wnc-pretrained',
      corpus: 'wnc',
      preset: 'pretrained',
      changes: { steps: 240, batchTokens: 1024 },
      evaluation: SPACES_ONLY,
    },
    { name: 'gyafc-pretrained', corpus: 'gyafc', preset: 'pretrained', evaluation: SPACES_ONLY },
  ],
  verdicts: [
    {
      label: '[`pretrained`, Shakespeare](#the-split-encoder)',
      experiment: 'shakespeare-pretrained',
    },
    { label: '[`thesis`, Shakespeare](#the-split-encoder)', experiment: 'shakespeare-thesis' },
  ],
  tables: [
    {
      name: 'split-encoder',
      columns: [
        FROZEN_PROBE,
        strongest('style'),
        strongest('content'),
        ADVERSARY,
        ofSpace('style', 'vMeasure'),
        ofSpace('content', 'vMeasure'),
        ofSpace('content', 'mrr'),
        ofSpace('style', 'mrr'),
      ],
      rows: [
        {
          label: 'Shakespeare, the thesis',
          published: ['0.798', '0.843', '', '0.486', '0.41', '0', '0.34', '0.28'],
        },
        { label: 'Shakespeare, `thesis` on the tiny BERT', experiment: 'shakespeare-thesis' },
        { label: 'Shakespeare, `pretrained`', experiment: 'shakespeare-pretrained' },
        {
          label: 'WNC, the thesis',
          published: ['0.601', '0.653', '', '0.514', '0', '0', '0.50', '0.49'],
        },
        { label: 'WNC, `pretrained`, 240 steps', experiment: 'wnc-pretrained' },
        {
          label: 'GYAFC (F&R), the thesis',
          published: ['0.804', '0.860', '', '0.471', '0.27', '0', '0.41', '0.23'],
        },
        { label: 'GYAFC (F&R), `pretrained`', experiment: 'gyafc-pretrained' },
      ],
    },
    {
      name: 'split-encoder-mrpc',
      columns: [ofParaphrases('f1'), ofParaphrases('accuracy')],
      rows: [
        {
          label: '`pretrained` on Shakespeare, content half',
          experiment: 'shakespeare-pretrained',
        },
      ],
    },
  ],
};
