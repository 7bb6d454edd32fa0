/** What each method does, and what it is good for. */
import type { ReactNode } from 'react';
import { METHOD_ABOUTS } from '../../methods/index.ts';
import type { MethodName } from '../../models/setting.ts';
import { Drawing } from '../model/Drawing.tsx';

/** From the simplest up, so that each adds to the one before. */
const LESSONS: Record<MethodName, string> = {
  seq2seq:
    'Squeeze the sentence into one vector, and rebuild it. Nothing asks for style and content to part, so this is the baseline: whatever it scores, a method gets for free.',
  'style-embedding':
    'Add a discriminator, and simply tell the generator the style, by one learned vector for each (Fu et al., 2018). Style becomes a switch. The model cannot read the style of a new sentence, so it has no style space.',
  adnet:
    'Let the encoder read the style too, and add the motivator (Romanov et al., 2019, who say “form” and “meaning”). Every sentence now has a style vector of its own, so styles can be blended or borrowed. It needs no pairs. But a whole sentence must pass through one vector, and that takes long to learn.',
  attentive:
    'Let the generator look back at each word and copy it, so that it only has to learn what to change. Where two sentences are known to say the same, it rebuilds each from the other’s content, and two pair losses pull their content vectors together. A focus loss, which goes on and off with the motivator, asks that the style vector hold the style and little else. Without pairs, the words that give a style away are hidden, and the generator learns to put them back. The scores describe the sentence’s content vector: style can still reach the generator through the words that it copies.',
  'split-encoder':
    'Start from BERT or XLNet, which already know English, and fine-tune them until the first part of their vector holds the style and the rest the content (Dave, 2021). It needs pairs and a download. It has no generator, so in place of a rewrite it finds the nearest real sentence in the wanted style.',
};

export function Methods(): ReactNode {
  return (Object.keys(LESSONS) as MethodName[]).map((method) => (
    <div key={method} className="lesson">
      <h3>{METHOD_ABOUTS[method].label}</h3>
      <p>{LESSONS[method]}</p>
      <details>
        <summary>Diagram</summary>
        <figure className="learn-drawing">
          <Drawing about={METHOD_ABOUTS[method]} />
        </figure>
      </details>
    </div>
  ));
}
