/** Which words of a rewrite are new: those outside its longest common subsequence with the source. */
import { scan, tokenise, type Token } from '../../../text/tokenise.ts';

export function markChanges(source: string, rewrite: string): (Token & { changed: boolean })[] {
  const before = tokenise(source);
  const after = scan(rewrite);
  // shared[i][j]: the most words that before[i..] and after[j..] have in common, in order.
  const shared = Array.from({ length: before.length + 1 }, () => new Uint16Array(after.length + 1));
  for (let i = before.length - 1; i >= 0; i--) {
    for (let j = after.length - 1; j >= 0; j--) {
      shared[i][j] =
        before[i] === after[j].word
          ? shared[i + 1][j + 1] + 1
          : Math.max(shared[i + 1][j], shared[i][j + 1]);
    }
  }

  let i = 0;
  return after.map((token, j) => {
    while (i < before.length && before[i] !== token.word && shared[i + 1][j] > shared[i][j + 1])
      i++;
    const changed = before[i] !== token.word;
    if (!changed) i++;
    return { ...token, changed };
  });
}

interface Passage {
  surface: string;
  spaceBefore: boolean;
  changed: boolean;
}

/** The rewrite in stretches that are all changed or all kept, so that "Thou shalt" is one mark. */
export function passagesOf(source: string, rewrite: string): Passage[] {
  const passages: Passage[] = [];
  for (const { surface, spaceBefore, changed } of markChanges(source, rewrite)) {
    const last = passages.at(-1);
    if (last?.changed === changed) last.surface += spaceBefore ? ` ${surface}` : surface;
    else passages.push({ surface, spaceBefore, changed });
  }
  return passages;
}
