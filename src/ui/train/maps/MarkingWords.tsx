/** What the lassoed sentences have that the others lack. */
import { useMemo, type ReactNode } from 'react';
import { hasText } from '../../../storage/history.ts';
import { markingWords } from '../../../text/marking-words.ts';
import { Text } from '../../kit/index.ts';
import { useScene } from '../scene.ts';
import { useView } from '../view.ts';

const SHOWN = 6;

const percent = (share: number): string => `${Math.round(100 * share)}%`;

export function MarkingWords(): ReactNode {
  const { sample } = useScene();
  const lassoed = useView((view) => view.lassoed);
  const words = useMemo(
    () =>
      lassoed &&
      markingWords(
        sample.map(({ text }) => text),
        lassoed,
      ).slice(0, SHOWN),
    [sample, lassoed],
  );
  if (!words || !hasText({ sample })) return null;
  return (
    <p className="marking-words row wrap baseline small" role="note">
      <span className="muted">
        {words.length > 0
          ? 'In these, against the rest:'
          : 'No word marks these out from the rest.'}
      </span>
      {words.map(({ word, inside, outside }) => (
        <span key={word}>
          <Text>{word}</Text> <b className="number">{percent(inside)}</b>{' '}
          <span className="muted number">{percent(outside)}</span>
        </span>
      ))}
    </p>
  );
}
