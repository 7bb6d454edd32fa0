/** The presets that ship, each on the corpus that it was made for. */
import {
  ADVERSARY,
  CROSS_VALIDATED,
  JUDGE_ACCURACY,
  ofRewrites,
  ofSpace,
  REBUILD_BLEU,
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
  tables: [
    {
      name: 'classroom',
      columns: [
        ofSpace('style', 'vMeasure'),
        ofSpace('content', 'vMeasure'),
        ofSpace('style', 'linearProbe'),
        ofSpace('content', 'linearProbe'),
        ofSpace('content', 'mlpProbe'),
        CROSS_VALIDATED,
        ADVERSARY,
        ofSpace('content', 'mrr'),
        ofSpace('style', 'mrr'),
        REBUILD_BLEU,
        ofRewrites('bleu'),
        { ...ofRewrites('bleu', { writer: 'copying' }), title: 'BLEU of copying' },
      ],
      rows: [{ label: '`classroom`', experiment: 'classroom' }],
    },
    {
      name: 'modern-to-original',
      columns: TO_ORIGINAL.map((measure) => ofRewrites(measure, { to: 'original' })),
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
        ...(['copying', 'human'] as const).map((writer) => ({
          label: writer,
          experiment: 'yelp-unpaired',
          columns: YELP.map((measure) => ofRewrites(measure, { writer })),
        })),
      ],
    },
  ],
};
