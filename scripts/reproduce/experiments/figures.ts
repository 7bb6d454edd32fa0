/** The papers' figures that Learn replays, and what each paper says of its own. */
import {
  clusters,
  clustersBetter,
  clustersGrow,
  clustersReach,
  contentHasNoStyle,
  mixes,
  styleLeads,
  type FigurePlan,
} from '../figures.ts';

/** Table 5.2's column for Shakespeare. */
const BY_EPOCH: [number, number][] = [
  [0, 0.03],
  [10, 0.05],
  [20, 0.24],
  [30, 0.38],
  [40, 0.39],
  [50, 0.41],
];
const [, AT_THE_END] = BY_EPOCH.at(-1)!;

export const FIGURES: FigurePlan[] = [
  {
    name: 'motivator',
    title: 'With and without the motivator',
    source: 'ADNet, Figure 3',
    caveat: 'The paper draws headlines. Ours is a smaller model, on its other corpus, Shakespeare.',
    corpus: 'Shakespeare',
    runs: [
      { label: 'without motivator', experiment: 'shakespeare-no-motivator' },
      { label: 'with motivator', experiment: 'shakespeare-adnet' },
    ],
    claims: {
      'The motivator parts the styles more': (without, full) => clustersBetter(full, without),
      'Even without it, they cluster': (without) => clusters(without, 'style'),
      'Content does not cluster by style': (_, full) => mixes(full, 'content'),
      'So the content vector has no style': (_, full) => contentHasNoStyle(full),
    },
  },
  {
    name: 'authors',
    title: 'Six authors',
    source: 'ADNet, Figure 4',
    caveat:
      'The paper shows a six-pointed star, which no score of ours tests. It does not name its authors. Our model has the sizes of its released code.',
    corpus: 'Six novelists',
    runs: [{ experiment: 'authors-adnet-full' }],
    claims: {
      'Style vectors gather by author': (run) => clusters(run, 'style'),
      'The content vector has no style': contentHasNoStyle,
    },
  },
  {
    name: 'split-encoder',
    title: 'The split encoder’s two spaces',
    source: 'The thesis, Figure 5.1 and Table 5.2',
    caveat: 'The thesis fine-tunes BERT and XLNet. Ours is its recipe on a BERT of two layers.',
    corpus: 'Shakespeare',
    runs: [{ experiment: 'shakespeare-thesis' }],
    published: BY_EPOCH,
    claims: {
      'Style clusters better than content': styleLeads,
      'The styles part as it trains': clustersGrow,
      [`They reach a V-measure of ${AT_THE_END}`]: (run) => clustersReach(run, AT_THE_END),
      'The content vector has no style': contentHasNoStyle,
    },
  },
];
