/** The ADNet paper's claims at the sizes of its released code, under that code's loss and under its own. */
import type { SettingChanges } from '../../../src/methods/settings.ts';
import {
  FOLLOWING_GAIN,
  ofParaphrases,
  ofRewrites,
  ofSpace,
  REBUILD_BLEU,
  REBUILD_PERPLEXITY,
  strongest,
} from '../columns.ts';
import type { Claim, Experiment, Row, Source, Study } from '../experiment.ts';
import { PAPERS_PROTOCOL, SPACE_COLUMNS } from './adnet.ts';

/** Written before any model had rewritten them, and not changed since. */
const EXAMPLES = [
  ['Yes, I know what you want.', 'Thou art a villain, and I fear thee not.'],
  ['Where has your father gone?', 'I prithee, tell me what he hath done.'],
  ["I don't think she loves him anymore.", "'Tis a heavy night, my lord."],
  ['Come here and give me your hand.', 'Wilt thou go with us to the king?'],
  [
    "We'll talk about this again tomorrow morning, before the others wake up.",
    'O, that I had never seen his face!',
  ],
].map(([modern, original]): [Source, Source] => [
  { text: modern, style: 'modern' },
  { text: original, style: 'original' },
]);

function atFullSize(name: string, preset: string, changes: SettingChanges = {}): Experiment {
  return {
    name: `full-${name}`,
    corpus: 'shakespeare-20',
    preset,
    changes,
    seeds: [1, 2, 3],
    evaluation: { ...PAPERS_PROTOCOL, fluency: true },
    paraphrases: { withBaseline: false },
  };
}

const LOSSES = [
  { label: "the code's loss", preset: 'adnet-full', name: 'adnet' },
  { label: "the paper's loss", preset: 'adnet-paper', name: 'difference' },
];

const ROWS: Row[] = [
  ...LOSSES.flatMap(({ label, name }) => [
    { label, experiment: `full-${name}` },
    { label: `${label}, no motivator`, experiment: `full-${name}-no-motivator` },
  ]),
  { label: "the code's loss, ten critic steps", experiment: 'full-ten-critic-steps' },
  { label: 'style embedding', experiment: 'full-style-embedding' },
  { label: 'autoencoder', experiment: 'full-seq2seq' },
];

const STRENGTH = ofRewrites('transferStrength');
const TEXT_MEASURES = [
  'transferStrength',
  'contentPreservation',
  'wordOverlap',
  'bleu',
  'perplexity',
] as const;

function claimsOf({ label, name }: (typeof LOSSES)[number]): Claim[] {
  const [own, ablated] = [`full-${name}`, `full-${name}-no-motivator`];
  const claims: Claim[] = [
    {
      text: "the content vector has less style than an autoencoder's",
      column: strongest('content'),
      higher: 'full-seq2seq',
      lower: own,
    },
    { text: 'a rewrite follows its example', column: FOLLOWING_GAIN, higher: own },
    {
      text: 'the motivator separates the styles',
      column: ofSpace('style', 'vMeasure'),
      higher: own,
      lower: ablated,
    },
    { text: 'the motivator strengthens transfer', column: STRENGTH, higher: own, lower: ablated },
    {
      text: 'ADNet transfers more than style embedding',
      column: STRENGTH,
      higher: own,
      lower: 'full-style-embedding',
    },
    {
      text: "its content detects paraphrases better than an autoencoder's",
      column: ofParaphrases('f1'),
      higher: own,
      lower: 'full-seq2seq',
    },
  ];
  return claims.map((claim) => ({ ...claim, text: `Full size, ${label}: ${claim.text}` }));
}

export const FULL_ADNET: Study = {
  experiments: [
    ...LOSSES.flatMap(({ preset, name }) => [
      { ...atFullSize(name, preset), examples: EXAMPLES },
      atFullSize(`${name}-no-motivator`, preset, { motivatorWeight: 0 }),
    ]),
    atFullSize('style-embedding', 'adnet-full', { method: 'style-embedding' }),
    atFullSize('seq2seq', 'adnet-full', { method: 'seq2seq' }),
    { ...atFullSize('ten-critic-steps', 'adnet-full', { criticSteps: 10 }), seeds: [1] },
  ],
  tables: [
    {
      name: 'full-spaces',
      columns: [...SPACE_COLUMNS, ofSpace('content', 'mrr'), ofSpace('style', 'mrr')],
      rows: ROWS,
    },
    {
      name: 'full-rewrites',
      columns: [
        ...TEXT_MEASURES.map((measure) => ofRewrites(measure)),
        REBUILD_PERPLEXITY,
        REBUILD_BLEU,
      ],
      rows: [
        ...ROWS,
        ...(['copying', 'human'] as const).map((writer) => ({
          label: writer,
          experiment: 'full-adnet',
          columns: TEXT_MEASURES.map((measure) => ofRewrites(measure, { writer })),
        })),
      ],
    },
  ],
  examples: [
    {
      name: 'full',
      runs: LOSSES.map(({ label, name }) => ({ label, experiment: `full-${name}` })),
    },
  ],
  verdicts: [
    { label: '[`adnet-full`, Shakespeare](#at-full-size)', experiment: 'full-adnet' },
    { label: '[`adnet-paper`, Shakespeare](#at-full-size)', experiment: 'full-difference' },
  ],
  claims: LOSSES.flatMap(claimsOf),
};
