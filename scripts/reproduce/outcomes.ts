/** Keeps each outcome in a small JSON file of its own, and knows when it is out of date. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { writeAtomically } from '../../src/storage/node/files.ts';
import { PRESETS } from '../../src/methods/presets.ts';
import { parseSettings, settingsOfMethod, settingValue } from '../../src/methods/settings.ts';
import { InputError, messageOf } from '../../src/support/errors.ts';
import type { Experiment, Outcome, Recipe } from './experiment.ts';

const SIGNIFICANT_DIGITS = 6;

export const seedsOf = (experiment: Experiment): number[] => experiment.seeds ?? [1];

export function recipeOf({
  corpus,
  preset,
  changes,
  until,
  evaluation,
  paraphrases,
  frames,
  examples,
}: Experiment): Recipe {
  const all = parseSettings({ ...PRESETS[preset].settings, ...changes });
  const keys = settingsOfMethod(all.method).filter((key) => key !== 'seed');
  const settings = Object.fromEntries(keys.map((key) => [key, settingValue(all, key)]));
  // As it will be read back: JSON leaves out what is undefined.
  return JSON.parse(
    JSON.stringify({ corpus, preset, settings, until, evaluation, paraphrases, frames, examples }),
  );
}

/** A setting that did not exist when the outcome was measured counts as having had its default. */
export function isCurrent({ recipe }: Outcome, experiment: Experiment): boolean {
  const now = recipeOf(experiment);
  const then = { ...parseSettings({}), ...recipe.settings };
  return (
    isDeepStrictEqual(restOf(recipe), restOf(now)) &&
    Object.entries(now.settings).every(([key, value]) => then[key as keyof typeof then] === value)
  );
}

/** Whether step 0 was scored too changes no other figure. */
function restOf({ evaluation, ...recipe }: Recipe): unknown {
  return {
    ...recipe,
    settings: null,
    evaluation: evaluation === null ? null : { ...evaluation, stepZero: null },
  };
}

export function readOutcomes(folder: string, experiment: Experiment): Outcome[] {
  return seedsOf(experiment).flatMap((seed) => {
    const path = join(folder, `${experiment.name}-${seed}.json`);
    if (!existsSync(path)) return [];
    try {
      return JSON.parse(readFileSync(path, 'utf8')) as Outcome;
    } catch (error) {
      throw new InputError(
        `${path} cannot be read: ${messageOf(error)}. Delete it to measure it again.`,
      );
    }
  });
}

export function keepOutcome(folder: string, experiment: string, outcome: Outcome): Promise<void> {
  const path = join(folder, `${experiment}-${outcome.seed}.json`);
  const before: Outcome | null = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : null;
  const timesScored = before ? (before.timesScored ?? 1) + 1 : undefined;
  return writeAtomically(path, `${JSON.stringify({ ...outcome, timesScored }, rounded)}\n`);
}

function rounded(key: string, value: unknown): unknown {
  const measured =
    typeof value === 'number' && ['value', 'low', 'high', 'chance', 'spread'].includes(key);
  return measured ? Number(value.toPrecision(SIGNIFICANT_DIGITS)) : value;
}
