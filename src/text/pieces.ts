/** Cuts a long sentence into pieces that a model trained on short ones can rewrite. */
import type { Token } from './tokenise.ts';

const FULL_STOP = /^[.;:?!。；：？！؟।]/u;
const PAUSE = /^(?:[,，、،—–]|--)/u;

/** Cuts after the strongest mark, and among equals the one nearest the middle. */
export function piecesOf(tokens: readonly Token[], maxLength: number): Token[][] {
  if (tokens.length <= maxLength) return [[...tokens]];
  const merit = (cut: number): number => {
    const { word } = tokens[cut - 1];
    const strength = FULL_STOP.test(word) ? 2 : PAUSE.test(word) ? 1 : 0;
    // Lopsided cuts are a last resort, which also keeps the recursion shallow.
    const offCentre = Math.abs(cut / tokens.length - 0.5);
    return offCentre > 0.4 ? -offCentre : strength - offCentre;
  };
  let best = 1;
  for (let cut = 2; cut < tokens.length; cut++) if (merit(cut) > merit(best)) best = cut;
  return [
    ...piecesOf(tokens.slice(0, best), maxLength),
    ...piecesOf(tokens.slice(best), maxLength),
  ];
}
