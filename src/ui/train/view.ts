/** What the user is looking at, as opposed to what the run is. It outlives a change of page. */
import { create } from 'zustand';
import type { Frame, Layout } from '../../evaluation/frame.ts';
import { studioStore } from '../../studio/studio.ts';
import { navigate, useRoute } from '../route.ts';
import { selectedRun } from '../useStudio.ts';
import type { ColourBy } from './maps/columns.ts';

type BenchTab = 'mixer' | 'rewrites' | 'sentences' | 'model';

export interface Mix {
  content: string;
  styleFrom: 'slider' | 'sentence';
  styleSentence: string;
  /** The styles at the slider's two ends, and how far along it stands, from 0 at one to 1 at the other. */
  ends: [number, number];
  amount: number;
}

/** Sentences are indices into the run's sample. */
interface View {
  /** The frames of a recording that stands in the place of the selected run. */
  recording: Frame[] | null;
  /** The step of the frame in view; null follows the newest. */
  playhead: number | null;
  replaying: boolean;
  selected: number | null;
  hovered: number | null;
  lassoed: number[] | null;
  search: string;
  colourBy: ColourBy;
  layout: Layout;
  erasure: boolean;
  tab: BenchTab;
  expanded: boolean;
  /** On a narrow screen, the rail that is pulled out. */
  drawer: 'left' | 'right' | null;
  /** Null until the user has touched the mixer. */
  mix: Mix | null;
}

const NEW_RUN = {
  playhead: null,
  replaying: false,
  selected: null,
  hovered: null,
  lassoed: null,
  drawer: null,
};
const NEW_CORPUS = { search: '', mix: null };

export const useView = create<View>(() => ({
  ...NEW_RUN,
  ...NEW_CORPUS,
  recording: null,
  colourBy: 'style',
  layout: 'tsne',
  erasure: false,
  tab: 'mixer',
  expanded: false,
}));

export const setView = (changes: Partial<View>): void => useView.setState(changes);

/** Brings the form for a new run into view, from any page and at any width. */
export function showSetup(): void {
  navigate('train');
  setView({ drawer: 'left' });
}

export function showRecording(recording: Frame[] | null): void {
  // A lasso on a recording must not leave the Train page at its table.
  setView({ ...NEW_RUN, search: '', tab: 'mixer', recording });
}

// Before the next page is drawn, which would take a recording's sentences for its run's.
useRoute.subscribe(() => useView.getState().recording && showRecording(null));

// What was typed stays, so that one sentence can be tried on each run of a corpus.
studioStore.subscribe((state, before) => {
  if (state.selectedId === before.selectedId) return;
  const sameCorpus = selectedRun(state)?.record.corpus.id === selectedRun(before)?.record.corpus.id;
  setView(sameCorpus ? NEW_RUN : { ...NEW_RUN, ...NEW_CORPUS });
});
