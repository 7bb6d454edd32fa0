/** What each score asks, and how each can mislead. */
import type { ReactNode } from 'react';
import {
  ADVERSARY,
  FOLLOWING,
  REPORT_MEASURES,
  SPACE_MEASURES,
  TEXT_MEASURES,
} from '../../evaluation/measures.ts';
import { capitalised } from '../kit/index.ts';

const LESSONS = [
  ...Object.values(SPACE_MEASURES),
  ...Object.values(REPORT_MEASURES),
  ADVERSARY,
  {
    name: 'Erasure',
    asks: 'What if the style is simply subtracted?',
    explanation:
      'A switch on the scorecard shifts the content vectors, by as little as it can, until every style has the same mean. A linear probe then has nothing to go on.',
    caveat: 'The model has learned nothing by it, and an MLP may still read what is left.',
  },
  {
    name: 'The maps',
    asks: 'Which sentences are neighbours?',
    explanation:
      't-SNE flattens each space to two dimensions, keeping close points close. It evens out crowding, so it draws a space that is all but a line as a snake. PCA shows the two directions in which the vectors differ most, and suits such a space better. No score is computed from either.',
    caveat:
      'The sizes of clusters and the gaps between them mean little, and a well-mixed map can hide a great deal.',
  },
  ...Object.values(TEXT_MEASURES),
  FOLLOWING,
];

export function Scores(): ReactNode {
  return (
    <>
      <p>
        Each score can be fooled, but not all in the same way, so read them together. Ask three
        things of any figure: where chance lies, what the model scored before training, and how far
        it moves with the seed.
      </p>
      {LESSONS.map(({ name, asks, explanation, caveat }) => (
        <div key={name} className="lesson">
          <h3>
            {capitalised(name)} <span className="muted">{asks}</span>
          </h3>
          <p>{explanation}</p>
          <p className="beware">{caveat}</p>
        </div>
      ))}
    </>
  );
}
