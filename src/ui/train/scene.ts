/** A run as of the playhead. It changes once a frame, not once a step, and so do its readers. */
import { createContext, use, useMemo } from 'react';
import type { Frame, SampleSentence } from '../../evaluation/frame.ts';
import { methodOf } from '../../methods/index.ts';
import type { Method } from '../../methods/method.ts';
import { EMPTY_HISTORY, hasText } from '../../storage/history.ts';
import type { RunRecord } from '../../storage/record.ts';
import { normalise } from '../../text/tokenise.ts';
import { selectedRun, useStudio } from '../useStudio.ts';
import { cellOf, columnIn, type ColourBy } from './maps/columns.ts';
import { useView } from './view.ts';

export interface Scene {
  record: RunRecord;
  method: Method;
  styles: string[];
  /** True for a method that cannot write, and finds a training sentence instead. */
  retrieves: boolean;
  sample: SampleSentence[];
  frames: Frame[];
  /** Both are null until the first frame comes. */
  frame: Frame | null;
  newest: Frame | null;
}

export const SceneContext = createContext<Scene | null>(null);

/** The scene of the nearest `InTurn`. */
export const useScene = (): Scene => use(SceneContext)!;

export function useNewestScene(record: RunRecord): Scene {
  const sample = useStudio((state) => (selectedRun(state)?.history ?? EMPTY_HISTORY).sample);
  const frames = useStudio((state) => (selectedRun(state)?.history ?? EMPTY_HISTORY).frames);
  return useSceneOf(record, sample, frames);
}

export function useSceneOf(record: RunRecord, sample: SampleSentence[], frames: Frame[]): Scene {
  const playhead = useView((view) => view.playhead);
  return useMemo(() => {
    const newest = frames.at(-1) ?? null;
    const frame = frames.findLast(({ step }) => step <= (playhead ?? Infinity)) ?? newest;
    const method = methodOf(record.settings);
    const retrieves = method.rewrites === 'retrieved';
    const { styles } = record.corpus;
    return { record, method, styles, retrieves, sample, frames, frame, newest };
  }, [record, sample, frames, playhead]);
}

/** Blind to case, to the shape of quotes, and to how accents and spaces are encoded. */
export const searchable = (text: string): string => normalise(text).replace(/\s+/g, ' ');

/** The choice outlives a change of run, so this one may lack the column, or any text to count. */
export function useColourBy(): ColourBy {
  const { sample } = useScene();
  const chosen = useView((view) => view.colourBy);
  if (chosen === 'length' && !hasText({ sample })) return 'style';
  const column = columnIn(chosen);
  return column === null || sample.some((one) => cellOf(one, column)) ? chosen : 'style';
}

/**
 * The sentences that pass both the lasso and the search; null when neither is in use. The search
 * also looks in the column that colours the maps.
 */
export function useFound(): number[] | null {
  const { sample } = useScene();
  const lassoed = useView((view) => view.lassoed);
  const search = useView((view) => searchable(view.search).trim());
  const column = useView((view) => columnIn(view.colourBy));
  return useMemo(() => {
    if (!search || !hasText({ sample })) return lassoed;
    const matches = (text: string): boolean => searchable(text).includes(search);
    return (lassoed ?? [...sample.keys()]).filter(
      (index) => matches(sample[index].text) || matches(cellOf(sample[index], column)),
    );
  }, [sample, lassoed, search, column]);
}
