/** Which runs the comparison leaves out. New runs join it, and it outlasts a reload. */
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { studioStore } from '../../studio/studio.ts';
import { navigate } from '../route.ts';

export const useChoice = create(
  persist(() => ({ hidden: [] as string[] }), {
    name: 'unbraid.compare',
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export function setShown(ids: readonly string[], shown: boolean): void {
  useChoice.setState(({ hidden }) => ({
    hidden: [...hidden.filter((id) => !ids.includes(id)), ...(shown ? [] : ids)],
  }));
}

/** Opens the comparison on these runs alone. */
export function compareOnly(ids: readonly string[]): void {
  const all = studioStore.getState().runs.map(({ record }) => record.id);
  useChoice.setState({ hidden: all.filter((id) => !ids.includes(id)) });
  navigate('compare');
}
