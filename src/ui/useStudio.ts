/** The studio's state as React sees it. Commands are on `studio`, in src/studio/studio.ts. */
import { useStore } from 'zustand';
import type { RunView, StudioState } from '../studio/state.ts';
import { studioStore } from '../studio/studio.ts';

/** The selector must give a stable value: wrap one that builds an array in `useShallow`. */
export function useStudio<Slice>(selector: (state: StudioState) => Slice): Slice {
  return useStore(studioStore, selector);
}

export function useReports(id: string): RunView['reports'] | undefined {
  return useStudio(({ runs }) => runs.find(({ record }) => record.id === id)?.reports);
}

export function selectedRun({ runs, selectedId }: StudioState): RunView | null {
  return runs.find((run) => run.record.id === selectedId) ?? null;
}
