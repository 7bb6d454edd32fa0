/** The scores that the comparison shows. */
import { ADVERSARY, scoreOf, type Score } from '../../evaluation/measures.ts';
import { capitalised } from '../kit/format.ts';

export const COMPARED: Score[] = [
  ...(['linearProbe', 'vMeasure', 'mrr'] as const).map((key) => scoreOf('style', key)),
  ADVERSARY,
  ...(['linearProbe', 'mlpProbe', 'vMeasure', 'mrr'] as const).map((key) =>
    scoreOf('content', key),
  ),
];

export function nameOf({ space, name }: Score): string {
  return `${capitalised(space)} space, ${name}`;
}
