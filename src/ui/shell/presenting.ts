/** Whether the studio is in presenter mode. */
import { create } from 'zustand';

export const usePresenting = create<boolean>(() => false);

export function setPresenting(presenting: boolean): void {
  usePresenting.setState(presenting, true);
  // The root's font size grows with it, and every size follows from that.
  document.documentElement.toggleAttribute('data-presenting', presenting);
}
