/**
 * While a run trains, the parts of the stage take each new frame one after another, and render it
 * in slices. All at once, their layout and paint would hold up a page that has little of a core.
 */
import { startTransition, useEffect, useState, type ReactNode } from 'react';
import type { RunRecord } from '../../storage/record.ts';
import { selectedRun, useStudio } from '../useStudio.ts';
import { SceneContext, useNewestScene } from './scene.ts';
import { Turns } from './turns.ts';

const turns = new Turns((next) => requestAnimationFrame(() => setTimeout(next)));

export function InTurn({
  record,
  children,
}: {
  record: RunRecord;
  children: ReactNode;
}): ReactNode {
  const newest = useNewestScene(record);
  const [part] = useState(Symbol);
  // In a new box each time, so that every turn ends in a commit.
  const [taken, take] = useState({ scene: newest });
  useEffect(() => {
    turns.ask(part, () => startTransition(() => take({ scene: newest })));
  }, [part, newest]);
  useEffect(() => turns.end(part), [part, taken]);
  useEffect(() => () => turns.leave(part), [part]);

  // Maps that settle in a pause come so fast that each would interrupt the rendering of the last.
  const training = useStudio((state) => selectedRun(state)?.status === 'training');
  const scene = training && taken.scene.record.id === record.id ? taken.scene : newest;
  return <SceneContext value={scene}>{children}</SceneContext>;
}
