/** The ADNet paper's Table 3: paraphrase detection from content vectors. */
import { ofParaphrases, type DetectorName } from '../columns.ts';
import type { Column, Study } from '../experiment.ts';

const columnsOf = (detector: DetectorName): Column[] => [
  ofParaphrases('f1', detector),
  ofParaphrases('accuracy', detector),
  ofParaphrases('accuracy', detector, 'crossValidation'),
];

export const MRPC: Study = {
  experiments: [],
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
        { label: 'InferSent (supervised), the paper', published: ['83.17'] },
      ],
    },
  ],
};
