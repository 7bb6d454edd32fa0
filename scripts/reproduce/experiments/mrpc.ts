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
      // Chosen by cross-validation on MRPC's training pairs. News is full of rare words, so this
      // has a large pretrained vocabulary, and trains too gently to forget it.
      name: 'wnc-word-vectors',
      corpus: 'wnc',
      preset: 'classroom',
      changes: {
        wordVectors: WORD_VECTORS,
        vocabularySize: 40_000,
        embeddingSize: 128,
        hiddenSize: 256,
        contentSize: 512,
        maxLength: 24,
        batchSize: 16,
        learningRate: 5e-4,
        steps: 100,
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
        { label: 'ADNet on 1,500 headlines', experiment: 'headlines-adnet' },
        { label: '`thorough` on Shakespeare', experiment: 'shakespeare-thorough' },
        { label: 'attentive ADNet on WNC, from word vectors', experiment: 'wnc-word-vectors' },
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
