/** The experiments of the ADNet paper, at sizes that take a minute or two on one core. */
import type { EvaluationOptions } from '../../../src/evaluation/report.ts';
import type { SettingChanges } from '../../../src/methods/settings.ts';
import {
  ADVERSARY,
  FOLLOWING_GAIN,
  JUDGE_ACCURACY,
  ofRewrites,
  ofSpace,
  PRESERVATION_FLOOR,
  REBUILD_BLEU,
  REBUILD_PERPLEXITY,
  strongest,
} from '../columns.ts';
import {
  RECORDED,
  WORD_VECTORS,
  type Column,
  type Experiment,
  type Row,
  type Study,
} from '../experiment.ts';
import type { PlottedExperiment } from '../size-plot.ts';

export const PAPERS_PROTOCOL: Partial<EvaluationOptions> = {
  target: 'sample',
  judge: true,
  wordVectors: WORD_VECTORS,
};

const WITH_MRPC = { paraphrases: { withBaseline: false } };

const SIZES = [64, 256].flatMap((contentSize) =>
  [64, 256].map((styleSize) => ({ contentSize, styleSize })),
);
const sizeName = ({ contentSize, styleSize }: (typeof SIZES)[number]): string =>
  `shakespeare-${contentSize}-${styleSize}`;

function onShakespeare(name: string, preset: string, changes: SettingChanges = {}): Experiment {
  const evaluation = { ...PAPERS_PROTOCOL, fluency: true };
  return { name, corpus: 'shakespeare', preset, changes, evaluation };
}

function onHeadlines(name: string, preset: string, changes: SettingChanges = {}): Experiment {
  return {
    name,
    corpus: 'headlines',
    preset,
    changes: { steps: 600, ...changes },
    evaluation: PAPERS_PROTOCOL,
  };
}

const SHAKESPEARE_ROWS: Row[] = [
  { label: 'ADNet, cross-entropy critics', experiment: 'shakespeare-adnet' },
  { label: "ADNet, the paper's critic loss", experiment: 'shakespeare-difference' },
  { label: 'ADNet without motivator', experiment: 'shakespeare-no-motivator' },
  { label: 'style embedding', experiment: 'shakespeare-style-embedding' },
  { label: 'autoencoder', experiment: 'shakespeare-seq2seq' },
  { label: '`thorough`', experiment: 'shakespeare-thorough' },
];

export const SPACE_COLUMNS: Column[] = [
  ofSpace('style', 'vMeasure'),
  strongest('style'),
  ofSpace('content', 'vMeasure'),
  strongest('content'),
  ADVERSARY,
];
const TEXT_MEASURES = [
  'transferStrength',
  'contentPreservation',
  'wordOverlap',
  'bleu',
  'perplexity',
] as const;
const STRENGTH = ofRewrites('transferStrength');
const PRESERVATION = ofRewrites('contentPreservation');

export const ADNET: Study = {
  experiments: [
    { ...onShakespeare('shakespeare-adnet', 'adnet'), ...WITH_MRPC, ...RECORDED },
    onShakespeare('shakespeare-difference', 'adnet', { criticLoss: 'difference' }),
    { ...onShakespeare('shakespeare-no-motivator', 'adnet', { motivatorWeight: 0 }), ...RECORDED },
    { ...onShakespeare('shakespeare-style-embedding', 'style-embedding'), ...WITH_MRPC },
    { ...onShakespeare('shakespeare-seq2seq', 'seq2seq'), ...WITH_MRPC },
    ...SIZES.map((sizes): Experiment => ({
      ...onShakespeare(sizeName(sizes), 'adnet', { ...sizes, steps: 1000, maxLength: 16 }),
      evaluation: { ...PAPERS_PROTOCOL, limit: 1500 },
    })),
    { ...onHeadlines('headlines-adnet', 'adnet'), paraphrases: { withBaseline: true } },
    onHeadlines('headlines-no-motivator', 'adnet', { motivatorWeight: 0 }),
    onHeadlines('headlines-unpaired', 'unpaired'),
  ],
  tables: [
    {
      name: 'shakespeare-spaces',
      columns: [...SPACE_COLUMNS, ofSpace('content', 'mrr'), ofSpace('style', 'mrr')],
      rows: SHAKESPEARE_ROWS,
    },
    {
      name: 'shakespeare-rewrites',
      columns: [
        ...TEXT_MEASURES.map((measure) => ofRewrites(measure)),
        REBUILD_PERPLEXITY,
        REBUILD_BLEU,
      ],
      rows: [
        { label: 'the paper', published: ['', '', '', '', '9.74', '6.89'] },
        ...SHAKESPEARE_ROWS,
        ...(['copying', 'human'] as const).map((writer) => ({
          label: writer,
          experiment: 'shakespeare-adnet',
          columns: TEXT_MEASURES.map((measure) => ofRewrites(measure, { writer })),
        })),
      ],
    },
    {
      name: 'sizes',
      columns: [STRENGTH, PRESERVATION, ofRewrites('wordOverlap'), REBUILD_BLEU],
      rows: SIZES.map((sizes) => ({
        label: `content ${sizes.contentSize}, style ${sizes.styleSize}`,
        experiment: sizeName(sizes),
      })),
    },
    {
      name: 'examiners',
      columns: [JUDGE_ACCURACY, PRESERVATION_FLOOR],
      rows: [
        { label: 'Shakespeare, the paper', published: ['0.832'] },
        {
          label: 'Shakespeare',
          experiment: 'shakespeare-adnet',
          columns: [JUDGE_ACCURACY, PRESERVATION_FLOOR],
        },
        { label: 'headlines, the paper', published: ['0.99'] },
        {
          label: 'headlines',
          experiment: 'headlines-adnet',
          columns: [JUDGE_ACCURACY, PRESERVATION_FLOOR],
        },
        {
          label: 'authors',
          experiment: 'authors-adnet',
          columns: [JUDGE_ACCURACY, PRESERVATION_FLOOR],
        },
      ],
    },
    {
      name: 'headlines',
      columns: [...SPACE_COLUMNS, STRENGTH, PRESERVATION, ofRewrites('wordOverlap')],
      rows: [
        { label: 'ADNet', experiment: 'headlines-adnet' },
        { label: 'ADNet without motivator', experiment: 'headlines-no-motivator' },
        { label: '`unpaired`', experiment: 'headlines-unpaired' },
      ],
    },
  ],
  verdicts: [{ label: '[ADNet, Shakespeare](#shakespeare)', experiment: 'shakespeare-adnet' }],
  claims: [
    {
      text: 'Style is continuous: a rewrite follows its example',
      column: FOLLOWING_GAIN,
      higher: 'shakespeare-adnet',
    },
    {
      text: "The content vector has less style than an autoencoder's",
      column: strongest('content'),
      higher: 'shakespeare-seq2seq',
      lower: 'shakespeare-adnet',
    },
    ...['shakespeare', 'headlines'].flatMap((corpus) => {
      const ablation = { higher: `${corpus}-adnet`, lower: `${corpus}-no-motivator` };
      return [
        {
          text: 'The motivator separates the styles',
          column: ofSpace('style', 'vMeasure'),
          ...ablation,
        },
        { text: 'The motivator strengthens transfer', column: STRENGTH, ...ablation },
      ];
    }),
    {
      text: 'ADNet transfers more than style embedding',
      column: STRENGTH,
      higher: 'shakespeare-adnet',
      lower: 'shakespeare-style-embedding',
    },
    ...[64, 256].flatMap((contentSize) => {
      const [small, large] = [64, 256].map((styleSize) => sizeName({ contentSize, styleSize }));
      return [
        {
          text: 'A larger style vector transfers more',
          column: STRENGTH,
          higher: large,
          lower: small,
        },
        {
          text: 'A larger style vector preserves less',
          column: PRESERVATION,
          higher: small,
          lower: large,
        },
      ];
    }),
  ],
};

export const SIZE_PLOT: PlottedExperiment[] = [
  ...SIZES.map((sizes) => ({
    experiment: sizeName(sizes),
    label: `${sizes.contentSize}, ${sizes.styleSize}`,
    colour: '#0072b2',
  })),
  { experiment: 'shakespeare-style-embedding', label: 'style embedding', colour: '#b35900' },
  { experiment: 'shakespeare-thorough', label: 'thorough', colour: '#007a59' },
];
