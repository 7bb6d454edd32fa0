/** The idea behind the studio, in a page. */
import type { ReactNode } from 'react';
import { adnet } from '../../methods/adnet/index.ts';
import { StyleTag } from '../kit/index.ts';
import { Drawing } from '../model/Drawing.tsx';

const SQUARE = [
  ['Thou shalt not steal.', 'You shall not steal.'],
  ['Where art thou?', 'Where are you?'],
];

export function Idea(): ReactNode {
  return (
    <>
      <p>
        Read across this square and the words change while the meaning stays. Read down, and the
        meaning changes while the voice stays.
      </p>
      <table className="square" aria-label="Two contents in two styles">
        <thead>
          <tr>
            {['Early Modern English', 'Modern English'].map((name, style) => (
              <th key={name} scope="col">
                <StyleTag index={style} name={name} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {SQUARE.map(([early, modern]) => (
            <tr key={early}>
              <td>{early}</td>
              <td>{modern}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        What a row shares is its <dfn>content</dfn>, and what a column shares is its{' '}
        <dfn>style</dfn>. You told them apart at a glance. A neural network does not: it turns a
        sentence into one list of numbers, a vector, with both braided together. The aim here is to
        get two vectors, one for each. Then you could search by meaning whatever the wording, or
        keep a sentence’s content, swap its style, and have it said another way.
      </p>
      <p>
        The start is easy. An <dfn>encoder</dfn> reads the sentence and writes two vectors, and a{' '}
        <dfn>generator</dfn> must rebuild the sentence from them, so between them they have to hold
        everything. But nothing yet says which vector gets what. For that, two critics join in.
      </p>
      <figure className="learn-drawing">
        <Drawing method={adnet} />
      </figure>
      <p>
        The <dfn>discriminator</dfn> sees only the content vector and tries to guess the style. The
        encoder is penalised for every confident guess, and so learns to keep style out. The{' '}
        <dfn>motivator</dfn> makes the same guess from the style vector, and this time the encoder
        is rewarded, and so learns to put style in. They take turns: the critics sharpen their
        guesses, and then the encoder answers them.
      </p>
      <p>
        If it works, the style space draws the styles to opposite ends, with only the sentences that
        could be either left between them, and the content space mixes the styles so well that a
        sentence lies beside its translation. But the encoder was only ever asked to beat one
        opponent, and hiding style from that opponent is easier than removing it. So the scores that
        count here come from examiners that the model never met, on sentences that it never trained
        on.
      </p>
    </>
  );
}
