/** Which runs the comparison leaves out. New runs join it, and it outlasts a reload. */
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { studioStore } from '../../studio/studio.ts';
import { navigate } from '../route.ts';

interface Choice {
  hidden: string[];
  /** The title of the guided experiment that the shown runs belong to. */
  experiment: string | null;
}

export const useChoice = create(
  persist((): Choice => ({ hidden: [], experiment: null }), {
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
  useChoice.setState({ hidden: all.filter((id) => !ids.includes(id)), experiment: null });
  navigate('compare');
}
