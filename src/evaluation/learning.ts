/** Whether a run learned at all, by its losses. If it did not, no part of the model is to blame. */
import { methodOf } from '../methods/index.ts';
import type { Settings } from '../methods/settings.ts';
import { mean } from '../support/arrays.ts';
import type { Finding } from './report.ts';

export type LossHistory = readonly { step: number; losses: Record<string, number> }[];

const FEWEST_POINTS = 12;
/** A loss has fallen if it ends below this many of its first values, by this many deviations. */
const FIRST_POINTS = 3;
const DEVIATIONS = 1.5;
const LEAST_FALL = 0.05;
const CLEAR_RISE = 1.5;
/** A method whose healthy losses may pass this has no bound on them, so a rise means nothing. */
const UNBOUNDED = 1000;

interface Course {
  first: number[];
  /** Over its last quarter. */
  last: number;
  deviation: number;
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
  const evidence = `Its ${key} loss went from ${first[0].toPrecision(3)} to ${last.toPrecision(3)}, at a learning rate of ${settings.learningRate}.`;

  if (
    last > Math.max(CLEAR_RISE * first[0], first[0] + deviation) &&
    method.lossLimit(settings) < UNBOUNDED
  ) {
    return {
      kind: 'loss-rose',
      title: 'Training made this run worse',
      explanation: `${evidence} A loss that rises means that the steps are too large.`,
    };
  }
  if (patient || courses.some(hasFallen)) return null;
  return {
    kind: 'learned-nothing',
    title: 'This run has learned nothing',
    explanation: `${evidence} No loss fell by more than its noise, so no part of the model is to blame for its scores.`,
  };
}

function courseOf(values: number[]): Course {
  const late = values.slice(-Math.ceil(values.length / 4));
  const last = mean(late);
  const deviation = Math.sqrt(mean(late.map((value) => (value - last) ** 2)));
  return { first: values.slice(0, FIRST_POINTS), last, deviation };
}

function hasFallen({ first, last, deviation }: Course): boolean {
  const start = Math.min(...first);
  return start - last > Math.max(DEVIATIONS * deviation, LEAST_FALL * Math.abs(start));
}
