/** The maps and the mixer alone, in large type, worked from the keyboard or a clicker. */
import { useEffect, type ReactNode } from 'react';
import type { RunView } from '../../studio/state.ts';
import { studioStore } from '../../studio/studio.ts';
import type { RunRecord } from '../../storage/record.ts';
import { attempt } from '../kit/index.ts';
import { stopPresenting } from '../shell/presenting.ts';
import { selectedRun } from '../useStudio.ts';
import { InTurn } from './InTurn.tsx';
import { Maps } from './maps/Maps.tsx';
import { SelectedPair } from './maps/Selected.tsx';
import { Mixer } from './mixer/Mixer.tsx';
import { follow, seek, shiftFrames, takeStep, togglePlay, toggleReplay } from './playback.ts';
import { Transport } from './Transport.tsx';
import { useView } from './view.ts';

/** Through the frames that there are, and then on into training. */
function forward(run: RunView): void {
  if (useView.getState().playhead !== null) shiftFrames(1);
  else if (run.status === 'paused') takeStep(run);
}

function toggleFullScreen(): Promise<void> {
  return document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
}

const SHORTCUTS: { keys: string[]; cap: string; does: string; run: (run: RunView) => unknown }[] = [
  { keys: [' '], cap: 'Space', does: 'play', run: togglePlay },
  { keys: ['ArrowLeft', 'PageUp'], cap: '←', does: 'rewind', run: () => shiftFrames(-1) },
  { keys: ['ArrowRight', 'PageDown'], cap: '→', does: 'step', run: forward },
  { keys: ['Home'], cap: 'Home', does: 'start', run: () => seek(0) },
  { keys: ['End'], cap: 'End', does: 'newest', run: follow },
  { keys: ['r', 'R'], cap: 'R', does: 'replay', run: toggleReplay },
  { keys: ['f', 'F'], cap: 'F', does: 'full screen', run: toggleFullScreen },
  { keys: ['Escape'], cap: 'Esc', does: 'leave', run: stopPresenting },
];

/** True when the focused control has a use of its own for the key. */
function isTaken(key: string, target: HTMLElement): boolean {
  if (target.closest('[role=dialog], [role=menu]')) return true;
  if (key === ' ' && target.matches('button, [type=radio]')) return true;
  if (target.matches('[type=range], [type=radio]')) return /^(Arrow|Home|End)/.test(key);
  // A clicker's page keys mean nothing to a text box.
  return target.matches(key.startsWith('Page') ? 'select' : 'input, select');
}

function onKeyDown(event: KeyboardEvent): void {
  const { key, defaultPrevented, ctrlKey, metaKey, altKey } = event;
  if (defaultPrevented || ctrlKey || metaKey || altKey) return;
  const target = event.target as HTMLElement;
  if (isTaken(key, target)) {
    // The first Escape hands the keys back from a text box; the second leaves.
    if (key === 'Escape') target.blur();
    return;
  }
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(key));
  const run = selectedRun(studioStore.getState());
  if (!shortcut || !run) return;
  event.preventDefault();
  attempt(() => shortcut.run(run));
}

export function Presenter({ record }: { record: RunRecord }): ReactNode {
  const selecting = useView((view) => view.selected !== null);
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);

  return (
    <div className="stage stack presenter" data-selecting={selecting || undefined}>
      <h1 className="visually-hidden">Presenting {record.name}</h1>
      <Transport />
      <InTurn record={record}>
        <Maps withScores>
          <SelectedPair />
        </Maps>
      </InTurn>
      <section className="card" aria-label="Mixer">
        <InTurn record={record}>
          <Mixer />
        </InTurn>
      </section>
      <ul className="shortcuts row wrap muted" aria-label="Keys">
        {SHORTCUTS.map(({ cap, does }) => (
          <li key={cap}>
            <kbd>{cap}</kbd> {does}
          </li>
        ))}
      </ul>
    </div>
  );
}
