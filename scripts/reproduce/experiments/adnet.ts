/** The experiments of the ADNet paper, at sizes that take a couple of minutes each on one core. */
import type { EvaluationOptions } from '../../../src/analysis/report.ts';
import type { Settings } from '../../../src/settings/schema.ts';
import {
  ADVERSARY,
  JUDGE_ACCURACY,
  ofRewrites,
  ofSpace,
  PRESERVATION_FLOOR,
  REBUILD_BLEU,
  REBUILD_PERPLEXITY,
} from '../columns.ts';
import { WORD_VECTORS, type Column, type Experiment, type Row, type Study } from '../experiment.ts';
import type { PlottedExperiment } from '../size-plot.ts';

const PAPERS_PROTOCOL: Partial<EvaluationOptions> = {
  target: 'sample',
  judge: true,
  wordVectors: WORD_VECTORS,
  stepZero: false,
};

const WITH_MRPC = { paraphrases: { withBaseline: false } };

const SIZES = [64, 256].flatMap((contentSize) =>
  [64, 256].map((styleSize) => ({ contentSize, styleSize })),
);
const sizeName = ({ contentSize, styleSize }: (typeof SIZES)[number]): string =>
  `shakespeare-${contentSize}-${styleSize}`;

function onShakespeare(name: string, preset: string, changes: Partial<Settings> = {}): Experiment {
  const evaluation = { ...PAPERS_PROTOCOL, fluency: true };
  return { name, corpus: 'shakespeare', preset, changes, evaluation };
}

function onHeadlines(name: string, preset: string, changes: Partial<Settings> = {}): Experiment {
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

const SPACE_COLUMNS: Column[] = [
  ofSpace('style', 'vMeasure'),
  ofSpace('style', 'linearProbe'),
  ofSpace('content', 'vMeasure'),
  ofSpace('content', 'linearProbe'),
  ofSpace('content', 'mlpProbe'),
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
    { ...onShakespeare('shakespeare-adnet', 'adnet'), ...WITH_MRPC },
    onShakespeare('shakespeare-difference', 'adnet', { criticLoss: 'difference' }),
    onShakespeare('shakespeare-no-motivator', 'adnet', { motivatorWeight: 0 }),
    { ...onShakespeare('shakespeare-style-embedding', 'style-embedding'), ...WITH_MRPC },
    { ...onShakespeare('shakespeare-seq2seq', 'seq2seq'), ...WITH_MRPC },
    ...SIZES.map((sizes) => onShakespeare(sizeName(sizes), 'adnet', sizes)),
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
        ...SIZES.map((sizes) => ({
          label: `ADNet, content ${sizes.contentSize}, style ${sizes.styleSize}`,
          experiment: sizeName(sizes),
        })),
        ...(['copying', 'human'] as const).map((writer) => ({
          label: writer,
          experiment: 'shakespeare-adnet',
          columns: TEXT_MEASURES.map((measure) => ofRewrites(measure, { writer })),
        })),
      ],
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
};

export const SIZE_PLOT: PlottedExperiment[] = [
  ...SIZES.map((sizes) => ({
    experiment: sizeName(sizes),
    label: `${sizes.contentSize}, ${sizes.styleSize}`,
    colour: '#0072b2',
  })),
  { experiment: 'shakespeare-style-embedding', label: 'style embedding', colour: '#b35900' },
];
