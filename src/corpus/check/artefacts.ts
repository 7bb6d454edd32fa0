/** Differences between styles that come from how the files were prepared, not from how people write. */
import { shareOf } from '../table/profile.ts';

export interface Artefact {
  /** Completes "90% of sentences ...". */
  habit: string;
  /** Whether a model sees it. Case, spacing and the shape of quotes are evened out before it does. */
  visible: boolean;
  most: { style: number; share: number };
  least: { style: number; share: number };
}

/** `gap` is how far two styles' shares must differ before it is worth a word. */
const HABITS = [
  { habit: 'end in a full stop or another mark', pattern: /\p{P}$/u, gap: 0.5, visible: true },
  { habit: 'start with a mark or a number', pattern: /^[\p{P}\d]/u, gap: 0.5, visible: true },
  {
    habit: 'hold HTML',
    pattern: /<\/?[a-z]{1,9}( ?\/)?>|&(#\d+|[a-z]{2,6});/,
    gap: 0.05,
    visible: true,
  },
  { habit: 'hold word pieces', pattern: /##\w|@@ |▁/, gap: 0.05, visible: true },
  {
    habit: "split off endings such as 's and n't",
    pattern: / ('s|n't|'ll)\b/,
    gap: 0.05,
    visible: true,
  },
  {
    habit: 'hold garbled characters, such as "Ã©"',
    pattern: /Ã[\x80-¿]|â€|\ufffd/,
    gap: 0.02,
    visible: true,
  },
  { habit: 'have a capital letter', pattern: /\p{Lu}/u, gap: 0.7, visible: false },
  { habit: 'have a space before a mark', pattern: / [.,!?]( |$)/, gap: 0.5, visible: false },
];

export function findArtefacts(textsByStyle: readonly (readonly string[])[]): Artefact[] {
  return HABITS.flatMap(({ habit, pattern, gap, visible }) => {
    const shares = textsByStyle
      .map((texts, style) => ({ style, share: shareOf(texts, (text) => pattern.test(text)) }))
      .toSorted((a, b) => b.share - a.share);
    const [most, least] = [shares[0], shares[shares.length - 1]];
    const isMarked = most.share - least.share >= gap && most.share > 4 * least.share;
    return isMarked && textsByStyle[most.style].length >= 10 ? { habit, visible, most, least } : [];
  });
}
