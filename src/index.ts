/** The library. The engine loads at the first call, so importing this starts nothing. */
import type { OpenOptions, ReadCorpus, ReadOptions, Run, TrainOptions } from './library/types.ts';

export type { Corpus, Sentence } from './corpus/corpus.ts';
export type { Frame } from './evaluation/frame.ts';
export type { Report } from './evaluation/report.ts';
export type * from './library/types.ts';
export type { SettingChanges } from './methods/settings.ts';
export { DeviceError, DivergenceError, InputError } from './support/errors.ts';
export type { Progress } from './support/progress.ts';

/** Reads files, folders or archives as `unbraid inspect` does: paths under Node, Files anywhere. */
export async function readCorpus(
  files: readonly (string | File)[],
  options: ReadOptions = {},
): Promise<ReadCorpus> {
  return (await import('./library/corpus.ts')).readCorpus(files, options);
}

/** Makes a run and trains it as `unbraid train` does. If the signal stops it, gives it as it stands. */
export async function train(options: TrainOptions = {}): Promise<Run> {
  return (await import('./library/run.ts')).train(options);
}

/** Opens a run file: its bytes, a Blob, or under Node its path. */
export async function openRun(
  file: Uint8Array | ArrayBuffer | Blob | string,
  options: OpenOptions = {},
): Promise<Run> {
  return (await import('./library/run.ts')).openRun(file, options);
}
