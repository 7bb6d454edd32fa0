/** What the mixer starts from, and what it asks the model for. */
import type { SampleRewrite } from '../../../evaluation/frame.ts';
import type { StyleTarget } from '../../../engine/rewrite.ts';
import type { Scene } from '../scene.ts';
import type { Mix } from '../view.ts';
import { markChanges } from './changes.ts';

const LETTER = /\p{L}/u;

/** Far more than any model here was trained on, and still quick to rewrite on each key. */
export const MOST_CHARACTERS = 600;

/** As much of a typed or pasted text as the model is given. */
export function readPart(text: string): string {
  return Array.from(text.trim().slice(0, 2 * MOST_CHARACTERS))
    .slice(0, MOST_CHARACTERS)
    .join('');
}

/** A held-out sentence, aimed at another style. */
export function mixOf({ sample, styles, newest }: Scene, index: number): Mix {
  const { text = '', style = 0, partner = null } = sample[index] ?? {};
  const recorded = newest?.rewrites.find(({ sentence }) => sentence === index);
  const to =
    recorded?.to ?? (partner === null ? (style + 1) % styles.length : sample[partner].style);
  const other = sample.find((sentence, i) => sentence.style === to && i !== partner);
  return {
    content: text,
    styleFrom: 'slider',
    styleSentence: other?.text ?? '',
    ends: style < to ? [style, to] : [to, style],
    amount: style < to ? 1 : 0,
  };
}

/**
 * A sentence whose rewrite every frame holds, so that rewinding shows how it came about. Of those,
 * the one with most new words: in its partner, or once the run is over, in the model's own rewrite.
 */
export function firstMix(scene: Scene): Mix {
  const { sample, newest, record } = scene;
  const over = newest?.step === record.settings.steps;
  const contrast = ({ sentence, text: rewrite }: SampleRewrite): number => {
    const { text, partner } = sample[sentence];
    const said = over ? rewrite : partner === null ? text : sample[partner].text;
    return markChanges(text, said).filter(
      ({ change, word }) => change === 'new' && LETTER.test(word),
    ).length;
  };
  const [plainest] = newest?.rewrites.toSorted((a, b) => contrast(b) - contrast(a)) ?? [];
  return mixOf(scene, plainest?.sentence ?? 0);
}

/** Null while the sentence that is to give the style is empty. */
export function targetOf(
  { styleFrom, styleSentence, ends, amount }: Mix,
  styles: string[],
): StyleTarget | null {
  if (styleFrom === 'sentence') {
    return styleSentence.trim() ? { kind: 'sentence', text: readPart(styleSentence) } : null;
  }
  if (amount === 0 || amount === 1) return { kind: 'style', style: ends[amount] };
  const weights = styles.map(() => 0);
  weights[ends[0]] += 1 - amount;
  weights[ends[1]] += amount;
  return { kind: 'blend', weights };
}

/** For the built-in corpus, whose "you" is "thou" or "ye": only an example can say which. */
export const PRONOUN_EXAMPLES = {
  thou: 'Thou shalt love thy neighbour.',
  ye: 'Ye shall keep my statutes.',
};

/** Takes the style of an example, and makes sure that there is a "you" for it to act on. */
export function withExample(mix: Mix, styleSentence: string): Mix {
  const content = /\byou\b/i.test(mix.content)
    ? mix.content
    : 'You shall see that you are my friend.';
  return { ...mix, content, styleFrom: 'sentence', styleSentence };
}
