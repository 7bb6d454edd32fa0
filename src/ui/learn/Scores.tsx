/** What each score asks, and how each can mislead. */
import type { ReactNode } from 'react';

const SCORES = [
  {
    name: 'Probe accuracy',
    asks: 'Can style be read from this vector?',
    how: 'A new classifier, linear or a small network (MLP), learns to guess the style from the frozen vectors. It should succeed on the style vector and be at chance on the content vector: 0.5, for two equally common styles.',
    beware: 'A vector that says nothing at all also leaves a probe at chance.',
  },
  {
    name: 'Adversary accuracy',
    asks: 'Has the encoder beaten its own discriminator?',
    how: 'The same guess from the content vector, made by the critic that the encoder trains against.',
    beware: 'It proves nothing alone. Where it and a probe disagree, believe the higher one.',
  },
  {
    name: 'Partner MRR',
    asks: 'Does this vector know what the sentence says?',
    how: 'Hide a sentence’s translation among others, 100 in all, and sort them by distance. First place scores 1, second ½, third ⅓, and the mean of these is the mean reciprocal rank. “Top 10%” is how often it comes in the first ten. It should be high for content and near chance, 0.05, for style.',
    beware: 'It needs pairs, and partners that share most of their words are easy to find.',
  },
  {
    name: 'V-measure',
    asks: 'Do the styles form clusters?',
    how: 'Cluster the vectors without looking at their labels, then compare. It is 1 when the clusters are the styles, and 0 when they are unrelated.',
    beware: 'It sees only the largest structure. It can be 0 while a probe reads the style easily.',
  },
  {
    name: 'Erasure',
    asks: 'What if the style is simply subtracted?',
    how: 'A switch on the scorecard shifts the content vectors, by as little as it can, until every style has the same mean. A linear probe then has nothing to go on.',
    beware: 'The model has learned nothing by it, and an MLP may still read what is left.',
  },
  {
    name: 'The maps',
    asks: 'Which sentences are neighbours?',
    how: 't-SNE flattens each space to two dimensions, keeping close points close. A space that is all but a line is first given a little jitter, so that its crowded ends show as clouds. No score is computed from them.',
    beware:
      'The sizes of clusters and the gaps between them mean little, and a well-mixed map can hide a great deal.',
  },
  {
    name: 'Transfer strength',
    asks: 'Did the rewrite change style?',
    how: 'The share of rewrites that a separately trained judge takes for the target style.',
    beware: 'Answering “Verily, thou art” to everything would score perfectly.',
  },
  {
    name: 'Content preservation',
    asks: 'Did the rewrite keep the content?',
    how: 'The cosine between source and rewrite, each summarised by pretrained word vectors. Word overlap is its plainer cousin.',
    beware:
      'Copying scores perfectly, and unrelated sentences score high. Read it against that floor, and together with transfer strength.',
  },
  {
    name: 'BLEU',
    asks: 'Is the rewrite like a human’s?',
    how: 'From 0 to 100, how many runs of one to four words it shares with a reference.',
    beware: 'Copying the source already scores well. Only what lies above that was earned.',
  },
  {
    name: 'Perplexity',
    asks: 'Is the rewrite fluent?',
    how: 'How surprised a language model of the corpus is by each word. Lower is smoother.',
    beware: 'Dull sentences are the least surprising.',
  },
];

export function Scores(): ReactNode {
  return (
    <>
      <p>
        Each score can be fooled, but not all in the same way, so read them together. Ask three
        things of any figure: where chance lies, what the model scored before training, and how far
        it moves with the seed.
      </p>
      {SCORES.map(({ name, asks, how, beware }) => (
        <div key={name} className="lesson">
          <h3>
            {name} <span className="muted">{asks}</span>
          </h3>
          <p>{how}</p>
          <p className="beware">{beware}</p>
        </div>
      ))}
    </>
  );
}
