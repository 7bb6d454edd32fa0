/** Whether the studio is in presenter mode. */
import { flushSync } from 'react-dom';
import { create } from 'zustand';

export const usePresenting = create<boolean>(() => false);

/** The header goes while presenting, so its button must be given the focus again. */
export function stopPresenting(): void {
  flushSync(() => setPresenting(false));
  document.getElementById('present')?.focus();
}

export function setPresenting(presenting: boolean): void {
  usePresenting.setState(presenting, true);
  // The root's font size grows with it, and every size follows from that.
  document.documentElement.toggleAttribute('data-presenting', presenting);
}
