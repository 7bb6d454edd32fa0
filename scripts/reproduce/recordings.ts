/** Makes the recording that Learn replays from an experiment's run file: its frames, and no more. */
import { join } from 'node:path';
import { loadRun } from '../../src/engine/on-disk.ts';
import type { Frame, SpaceMap } from '../../src/evaluation/frame.ts';
import { withoutText } from '../../src/storage/history.ts';
import { writeAtomically } from '../../src/storage/node/files.ts';
import { writeRecording } from '../../src/storage/recording.ts';
import { InputError } from '../../src/support/errors.ts';
import type { Experiment } from './experiment.ts';

/** A map's radius is 1, so this is far below a pixel, and it halves the file. */
const GRAIN = 2 ** -10;

export const recordingIn = (folder: string, experiment: string, seed: number): string =>
  join(folder, `${experiment}-${seed}.recording`);

export async function keepRecording(
  folder: string,
  { name, recordedFrames = 0 }: Experiment,
  runFile: string,
): Promise<void> {
  const { record, history, checkpoint } = await loadRun(runFile);
  const { seed, steps } = record.settings;
  // A run that was interrupted has a frame where it stopped, which its neighbour in a figure lacks.
  const gap = Math.ceil(steps / recordedFrames);
  const frames = history.frames.filter(({ step }) => step % gap === 0 || step === checkpoint.step);
  if (frames.length <= Math.ceil(checkpoint.step / gap)) {
    throw new InputError(
      `${runFile} was trained without the frames that its recording needs. --fresh trains it again.`,
    );
  }

  const recording = writeRecording({
    // Its own id and time would make each remaking differ.
    record: { ...record, id: `${name}-${seed}`, createdAt: 0 },
    history: withoutText({ ...history, frames: frames.map(coarser) }),
    checkpoint: null,
  });
  await writeAtomically(recordingIn(folder, name, seed), recording);
}

function coarser({ maps: { style, content }, ...frame }: Frame): Frame {
  const round = (values: Float32Array): Float32Array =>
    values.map((value) => Math.round(value / GRAIN) * GRAIN);
  const roundMap = ({ positions, principal, confidence }: SpaceMap): SpaceMap => ({
    positions: round(positions),
    principal: principal && round(principal),
    confidence: round(confidence),
  });
  return { ...frame, maps: { style: style && roundMap(style), content: roundMap(content) } };
}
