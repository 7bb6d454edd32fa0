/** What the mixer starts from, and what it asks the model for. */
import type { StyleTarget } from '../../../training/rewrite.ts';
import type { Scene } from '../scene.ts';
import type { Mix } from '../view.ts';
import { markChanges } from './changes.ts';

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
 * the one whose partner has most new words for its length: there the styles differ most plainly.
 */
export function firstMix(scene: Scene): Mix {
  const contrast = (index: number): number => {
    const { text, partner } = scene.sample[index];
    const said = partner === null ? [] : markChanges(text, scene.sample[partner].text);
    return (1 + said.filter(({ changed }) => changed).length) / text.length ** 2;
  };
  const recorded = scene.newest?.rewrites.map(({ sentence }) => sentence) ?? [];
  return mixOf(scene, recorded.sort((a, b) => contrast(b) - contrast(a))[0] ?? 0);
}

/** Null while the sentence that is to give the style is empty. */
export function targetOf(
  { styleFrom, styleSentence, ends, amount }: Mix,
  styles: string[],
): StyleTarget | null {
  if (styleFrom === 'sentence') {
    return styleSentence.trim() ? { kind: 'sentence', text: styleSentence.trim() } : null;
  }
  if (amount === 0 || amount === 1) return { kind: 'style', style: ends[amount] };
  const weights = styles.map(() => 0);
  weights[ends[0]] += 1 - amount;
  weights[ends[1]] += amount;
  return { kind: 'blend', weights };
}
