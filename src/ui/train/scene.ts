/** A run as of the playhead. It changes once a frame, not once a step, and so do its readers. */
import { useMemo } from 'react';
import type { Frame, SampleSentence } from '../../evaluation/frame.ts';
import { splitEncoderAbout } from '../../methods/split-encoder/diagram.ts';
import type { MethodAbout } from '../../methods/method.ts';
import { METHOD_ABOUTS } from '../../methods/index.ts';
import { EMPTY_HISTORY } from '../../storage/history.ts';
import type { RunRecord } from '../../storage/record.ts';
import { selectedRun, useStudio } from '../useStudio.ts';
import { useView } from './view.ts';

export type Space = keyof Frame['maps'];
export const SPACES: Space[] = ['style', 'content'];

export interface Scene {
  record: RunRecord;
  about: MethodAbout;
  styles: string[];
  /** True for a method that cannot write, and finds a training sentence instead. */
  retrieves: boolean;
  sample: SampleSentence[];
  frames: Frame[];
  /** Both are null until the first frame comes. */
  frame: Frame | null;
  newest: Frame | null;
}

export function aboutOf({ settings }: RunRecord): MethodAbout {
  const { method } = settings;
  return method === 'split-encoder' ? splitEncoderAbout(settings) : METHOD_ABOUTS[method];
}

export function useScene(record: RunRecord): Scene {
  const sample = useStudio((state) => (selectedRun(state)?.history ?? EMPTY_HISTORY).sample);
  const frames = useStudio((state) => (selectedRun(state)?.history ?? EMPTY_HISTORY).frames);
  const playhead = useView((view) => view.playhead);
  const about = useMemo(() => aboutOf(record), [record]);
  return useMemo(() => {
    const newest = frames.at(-1) ?? null;
    const frame = frames.findLast(({ step }) => step <= (playhead ?? Infinity)) ?? newest;
    const retrieves = about.rewrites === 'retrieved';
    const { styles } = record.corpus;
    return { record, about, styles, retrieves, sample, frames, frame, newest };
  }, [record, about, sample, frames, playhead]);
}

/** The sentences that pass both the lasso and the search; null when neither is in use. */
export function useFound(sample: SampleSentence[]): number[] | null {
  const lassoed = useView((view) => view.lassoed);
  const search = useView((view) => view.search.trim().toLowerCase());
  return useMemo(() => {
    if (!search) return lassoed;
    const candidates = lassoed ?? [...sample.keys()];
    return candidates.filter((index) => sample[index].text.toLowerCase().includes(search));
  }, [sample, lassoed, search]);
}

/** A run file can leave the corpus's text out. */
export function textOf(sample: SampleSentence[], index: number): string {
  return sample[index].text || `Sentence ${index + 1} (its text was left out)`;
}
