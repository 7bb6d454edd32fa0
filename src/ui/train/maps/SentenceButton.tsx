/** A sentence of the sample that lights up on the maps when pointed at, and selects when pressed. */
import { useEffect, type ReactNode } from 'react';
import { StyleMark, Text } from '../../kit/index.ts';
import { textOf, type Scene } from '../scene.ts';
import { setView, useView } from '../view.ts';

export function SentenceButton({ scene, index }: { scene: Scene; index: number }): ReactNode {
  const { style } = scene.sample[index];
  // A button that goes from under the pointer is never told that the pointer left.
  useEffect(
    () => () => (useView.getState().hovered === index ? setView({ hovered: null }) : undefined),
    [index],
  );
  return (
    <button
      type="button"
      className="sentence-button"
      onClick={() => setView({ selected: index })}
      onPointerEnter={() => setView({ hovered: index })}
      onPointerLeave={() => setView({ hovered: null })}
    >
      <StyleMark index={style} />
      <span className="visually-hidden">{scene.styles[style]}: </span>
      <Text>{textOf(scene.sample, index)}</Text>
    </button>
  );
}
