/** The sample's sentences, wherever they are listed. */
import { useEffect, type ReactNode } from 'react';
import { StyleMark, Text } from '../../kit/index.ts';
import { useScene } from '../scene.ts';
import { setView, useView } from '../view.ts';
import { cellOf, columnIn } from './columns.ts';

/** It lights up on the maps when pointed at, and selects when pressed. */
export function SentenceButton({ index }: { index: number }): ReactNode {
  // A button that goes from under the pointer is never told that the pointer left.
  useEffect(
    () => () => (useView.getState().hovered === index ? setView({ hovered: null }) : undefined),
    [index],
  );
  return (
    <button
      type="button"
      className="sentence-button row baseline"
      onClick={() => setView({ selected: index })}
      onPointerEnter={() => setView({ hovered: index })}
      onPointerLeave={() => setView({ hovered: null })}
    >
      <Sentence index={index} />
    </button>
  );
}

/** A sentence of the sample between its style's mark and the cell that colours it. A run file can leave the text out. */
function Sentence({ index }: { index: number }): ReactNode {
  const { sample, styles } = useScene();
  const { style, text } = sample[index];
  const column = useView((view) => columnIn(view.colourBy));
  const cell = cellOf(sample[index], column);
  return (
    <>
      <StyleMark index={style} />
      <span className="visually-hidden">{styles[style]}: </span>
      <Text>{text || `Sentence ${index + 1} (its text was left out)`}</Text>
      {cell && <bdi className="sentence-cell small muted truncate">{cell}</bdi>}
    </>
  );
}

/** A sentence over its partner. */
export function Pair({ index }: { index: number }): ReactNode {
  const pair = [index, useScene().sample[index].partner].filter((one) => one !== null);
  return pair.map((one) => (
    <p key={one} className="row baseline">
      <Sentence index={one} />
    </p>
  ));
}
