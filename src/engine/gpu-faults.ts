/** What the page and the command line alike do when a GPU lets a run down. */
import type { DivergenceError } from '../support/errors.ts';

/** A GPU that fails this often with no checkpoint in between is given up for the processor. */
export const MOST_GPU_FAULTS = 2;

/** Drivers have given wrong numbers, so the learning rate is blamed only once the processor agrees. */
export function replayNotice({ message }: DivergenceError, run: string, step: number): string {
  return `${message} In case the GPU is at fault, "${run}" goes on from step ${step} on the processor.`;
}
