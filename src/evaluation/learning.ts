/** Whether a run learned at all, by its losses. If it did not, no part of the model is to blame. */
import { methodOf } from '../methods/index.ts';
import type { Settings } from '../methods/settings.ts';
import { mean } from '../support/arrays.ts';
import type { Finding } from './report.ts';

export type LossHistory = readonly { step: number; losses: Record<string, number> }[];

const FEWEST_POINTS = 12;
/** A loss has fallen if its last quarter lies this many standard errors below its first tenth. */
const STANDARD_ERRORS = 3;
const LEAST_FALL = 0.05;
const CLEAR_RISE = 1.5;
/** A method whose healthy losses may pass this has no bound on them, so a rise means nothing. */
const UNBOUNDED = 1000;

interface Course {
  first: number;
  /** Over its last quarter. */
  last: number;
  deviation: number;
  hasFallen: boolean;
}

/** `patient` spares a run that has yet to learn. */
export function diagnoseLearning(
  history: LossHistory,
  settings: Settings,
  patient: boolean,
): Finding | null {
  if (history.length < FEWEST_POINTS || history[0].step > 1) return null;
  const method = methodOf(settings);
  // Critics learn at a rate of their own, whatever the encoder does.
  const isCritic = (part: string): boolean =>
    method.parts.some(({ key, kind }) => key === part && kind === 'critic');
  const courses = method
    .phases(settings)
    .filter(({ updates }) => !updates.every(isCritic))
    .flatMap(({ losses }) => losses.filter(({ byCritic }) => !byCritic))
    .flatMap(({ key }) => {
      const values = history.flatMap(({ losses }) => losses[key] ?? []);
      return values.length < FEWEST_POINTS ? [] : { key, ...courseOf(values) };
    });
  if (courses.length === 0) return null;
  const [{ key, first, last, deviation }] = courses;
  const evidence = `Its ${key} loss went from ${first.toPrecision(3)} to ${last.toPrecision(3)}, at a learning rate of ${settings.learningRate}.`;

  if (
    last > Math.max(CLEAR_RISE * first, first + deviation) &&
    method.lossLimit(settings) < UNBOUNDED
  ) {
    return {
      kind: 'loss-rose',
      title: 'Training made this run worse',
      explanation: `${evidence} A loss that rises means that the steps are too large.`,
    };
  }
  if (patient || courses.some(({ hasFallen }) => hasFallen)) return null;
  return {
    kind: 'learned-nothing',
    title: 'This run has learned nothing',
    explanation: `${evidence} No loss fell by more than its noise, so no part of the model is to blame for its scores.`,
  };
}

function courseOf(values: number[]): Course {
  const early = values.slice(0, Math.ceil(values.length / 10));
  const late = values.slice(-Math.ceil(values.length / 4));
  const [start, last] = [mean(early), mean(late)];
  const deviation = Math.sqrt(mean(late.map((value) => (value - last) ** 2)));
  const noise = STANDARD_ERRORS * deviation * Math.sqrt(1 / early.length + 1 / late.length);
  const hasFallen = start - last > Math.max(noise, LEAST_FALL * Math.abs(start));
  return { first: values[0], last, deviation, hasFallen };
}
