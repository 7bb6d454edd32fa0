/** The ADNet paper's Table 3: paraphrase detection from content vectors. */
import { ofParaphrases, type DetectorName } from '../columns.ts';
import { WORD_VECTORS, type Column, type Study } from '../experiment.ts';

const columnsOf = (detector: DetectorName): Column[] => [
  ofParaphrases('f1', detector),
  ofParaphrases('accuracy', detector),
  ofParaphrases('accuracy', detector, 'crossValidation'),
];

export const MRPC: Study = {
  experiments: [
    {
      // Chosen by cross-validation on MRPC's training pairs. News has long sentences and rare words.
      name: 'wnc-seq2seq',
      corpus: 'wnc',
      preset: 'seq2seq',
      changes: {
        wordVectors: WORD_VECTORS,
        vocabularySize: 20_000,
        maxLength: 32,
        batchSize: 24,
        dropout: 0.1,
        steps: 1300,
      },
      evaluation: null,
      paraphrases: { withBaseline: false },
    },
  ],
  tables: [
    {
      name: 'mrpc',
      columns: columnsOf('content'),
      rows: [
        { label: 'always yes', experiment: 'headlines-adnet', columns: columnsOf('alwaysYes') },
        { label: 'bag of word vectors, the paper', published: ['80.82'] },
        {
          label: 'bag of word vectors',
          experiment: 'headlines-adnet',
          columns: columnsOf('bagOfWords'),
        },
        { label: 'autoencoder, the paper', published: ['74.68'] },
        { label: 'autoencoder on Shakespeare', experiment: 'shakespeare-seq2seq' },
        { label: 'style embedding, the paper', published: ['78.88'] },
        { label: 'style embedding on Shakespeare', experiment: 'shakespeare-style-embedding' },
        { label: 'ADNet, the paper', published: ['81.38'] },
        { label: 'ADNet on Shakespeare', experiment: 'shakespeare-adnet' },
        { label: '`adnet-full` on Shakespeare', experiment: 'full-adnet' },
        { label: '`adnet-paper` on Shakespeare', experiment: 'full-difference' },
        { label: 'an autoencoder of their size', experiment: 'full-seq2seq' },
        { label: 'ADNet on 1,500 headlines', experiment: 'headlines-adnet' },
        { label: '`thorough` on Shakespeare', experiment: 'shakespeare-thorough' },
        { label: 'autoencoder on WNC, from word vectors', experiment: 'wnc-seq2seq' },
        { label: 'InferSent (supervised), the paper', published: ['83.17'] },
      ],
    },
  ],
  claims: [
    {
      text: "ADNet's content detects paraphrases better than an autoencoder's",
      column: ofParaphrases('f1'),
      higher: 'shakespeare-adnet',
      lower: 'shakespeare-seq2seq',
    },
  ],
};
