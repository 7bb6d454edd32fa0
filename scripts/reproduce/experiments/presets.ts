/** The presets that ship, each on the corpus that it was made for. */
import {
  ADVERSARY,
  CONTENT_BITS,
  EACH_WAY,
  FOLLOWING_GAIN,
  JUDGE_ACCURACY,
  ofRewrites,
  ofSpace,
  overCopying,
  REBUILD_BLEU,
  strongest,
  WORD_PROBE,
} from '../columns.ts';
import { WORD_VECTORS, type Study } from '../experiment.ts';

const TO_ORIGINAL = ['bleu', 'transferStrength', 'wordOverlap'] as const;
const YELP = ['transferStrength', 'wordOverlap', 'bleu'] as const;

export const OUR_PRESETS: Study = {
  experiments: [
    { name: 'classroom', corpus: 'built-in', preset: 'classroom', seeds: [1, 2, 3] },
    {
      name: 'shakespeare-thorough',
      corpus: 'shakespeare',
      preset: 'thorough',
      evaluation: { judge: true, fluency: true, wordVectors: WORD_VECTORS },
      paraphrases: { withBaseline: false },
    },
    { name: 'yelp-unpaired', corpus: 'yelp', preset: 'unpaired', evaluation: { judge: true } },
  ],
  verdicts: [
    { label: '[`classroom`, built-in corpus](#the-built-in-corpus)', experiment: 'classroom' },
    {
      label: '[`thorough`, Shakespeare](#into-shakespeares-english)',
      experiment: 'shakespeare-thorough',
    },
    { label: '[`unpaired`, Yelp](#yelp-without-pairs)', experiment: 'yelp-unpaired' },
  ],
  claims: [
    {
      text: 'Style is continuous: a rewrite follows its example',
      column: FOLLOWING_GAIN,
      higher: 'classroom',
    },
  ],
  tables: [
    {
      name: 'classroom',
      columns: [
        strongest('style'),
        strongest('content'),
        WORD_PROBE,
        CONTENT_BITS,
        ADVERSARY,
        ofSpace('style', 'vMeasure'),
        ofSpace('content', 'mrr'),
        ofSpace('style', 'mrr'),
      ],
      rows: [{ label: '`classroom`', experiment: 'classroom' }],
    },
    {
      name: 'classroom-rewrites',
      columns: [
        ofRewrites('bleu'),
        overCopying(),
        ...EACH_WAY,
        ofRewrites('chrF'),
        ofRewrites('meaningKept'),
        REBUILD_BLEU,
      ],
      rows: [
        { label: '`classroom`', experiment: 'classroom' },
        {
          label: 'copying',
          experiment: 'classroom',
          columns: [
            ofRewrites('bleu', { writer: 'copying' }),
            null,
            ...EACH_WAY.map(() => null),
            ofRewrites('chrF', { writer: 'copying' }),
          ],
        },
      ],
    },
    {
      name: 'modern-to-original',
      columns: [
        ...TO_ORIGINAL.map((measure) => ofRewrites(measure, { to: 'original' })),
        overCopying('original'),
      ],
      rows: [
        { label: 'Jhamtani et al.', published: ['31'] },
        { label: '`thorough`', experiment: 'shakespeare-thorough' },
        { label: 'ADNet', experiment: 'shakespeare-adnet' },
        ...(['copying', 'human'] as const).map((writer) => ({
          label: writer,
          experiment: 'shakespeare-thorough',
          columns: TO_ORIGINAL.map((measure) => ofRewrites(measure, { writer, to: 'original' })),
        })),
      ],
    },
    {
      name: 'yelp',
      columns: [...YELP.map((measure) => ofRewrites(measure)), JUDGE_ACCURACY],
      rows: [
        { label: 'John et al.', published: ['0.93', '0.47'] },
        { label: '`unpaired`', experiment: 'yelp-unpaired' },
        { label: '`writer`', experiment: 'yelp-writer' },
        ...(['copying', 'human'] as const).map((writer) => ({
          label: writer,
          experiment: 'yelp-unpaired',
          columns: YELP.map((measure) => ofRewrites(measure, { writer })),
        })),
      ],
    },
  ],
};
