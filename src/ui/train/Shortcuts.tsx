/** The keys that work a presentation, from the keyboard or a clicker, and their list. */
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { attempt } from '../kit/index.ts';
import { follow, seek, shiftFrames, toggleReplay } from './playback.ts';

function toggleFullScreen(): Promise<void> {
  return document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
}

/** True when the focused control has a use of its own for the key. */
function isTaken(key: string, target: HTMLElement): boolean {
  if (target.closest('[role=dialog], [role=menu]')) return true;
  if (key === ' ' && target.matches('button, [type=radio]')) return true;
  if (target.matches('[type=range], [type=radio]')) return /^(Arrow|Home|End)/.test(key);
  // A clicker's page keys mean nothing to a text box.
  return target.matches(key.startsWith('Page') ? 'select' : 'input, select');
}

export function Shortcuts({
  play,
  forward,
  leave,
}: Record<'play' | 'forward' | 'leave', () => void>): ReactNode {
  const shortcuts = [
    { keys: [' '], cap: 'Space', does: 'play', run: play },
    { keys: ['ArrowLeft', 'PageUp'], cap: '←', does: 'rewind', run: () => shiftFrames(-1) },
    { keys: ['ArrowRight', 'PageDown'], cap: '→', does: 'step', run: forward },
    { keys: ['Home'], cap: 'Home', does: 'start', run: () => seek(0) },
    { keys: ['End'], cap: 'End', does: 'newest', run: follow },
    { keys: ['r', 'R'], cap: 'R', does: 'replay', run: toggleReplay },
    { keys: ['f', 'F'], cap: 'F', does: 'full screen', run: toggleFullScreen },
    { keys: ['Escape'], cap: 'Esc', does: 'leave', run: leave },
  ];
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const { key, defaultPrevented, ctrlKey, metaKey, altKey } = event;
    if (defaultPrevented || ctrlKey || metaKey || altKey) return;
    const target = event.target as HTMLElement;
    if (isTaken(key, target)) {
      // The first Escape hands the keys back from a text box; the second leaves.
      if (key === 'Escape') target.blur();
      return;
    }
    const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
    if (!shortcut) return;
    event.preventDefault();
    attempt(shortcut.run);
  });
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);

  return (
    <ul className="shortcuts row wrap muted" aria-label="Keys">
      {shortcuts.map(({ cap, does }) => (
        <li key={cap}>
          <kbd>{cap}</kbd> {does}
        </li>
      ))}
    </ul>
  );
}
