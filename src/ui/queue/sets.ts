/** Ready-made sets of variants, and the runs that a set and some seeds come to. */
import { PRESETS } from '../../methods/presets.ts';
import {
  aboutSetting,
  settingsOfMethod,
  settingValue,
  type SettingChanges,
  type SettingKey,
  type Settings,
} from '../../methods/settings.ts';
import type { RunRequest } from '../../studio/state.ts';
import { readSettingList } from '../setup/controls.ts';

export interface VariantPlan {
  name: string;
  /** Absent when it starts from the same preset as the rest. */
  preset?: string;
  changes: SettingChanges;
}

/** What the variants start from. */
export interface Start {
  preset: string;
  /** The preset's own settings. */
  base: Settings;
  /** With the form's changes. */
  settings: Settings;
  paired: boolean;
}

interface VariantSet {
  label: string;
  summary: string;
  /** Fewer than two when the set means nothing for these settings. */
  variants(start: Start): VariantPlan[];
}

const reads = (base: Settings, key: SettingKey): boolean =>
  settingsOfMethod(base.method).includes(key);

const LOSSES = [
  { name: 'No motivator', key: 'motivatorWeight' },
  { name: 'No discriminator', key: 'adversaryWeight' },
  { name: 'No pair losses', key: 'pairWeight' },
] as const;

/** The losses that are on, and so can be turned off. */
export function ablationsOf(base: Settings, paired: boolean): (typeof LOSSES)[number][] {
  return LOSSES.filter(
    ({ key }) =>
      reads(base, key) && settingValue(base, key) > 0 && (paired || key !== 'pairWeight'),
  );
}

/** The preset's losses that the form has turned off. */
function turnedOff({ base, settings, paired }: Start): (typeof LOSSES)[number][] {
  return ablationsOf(base, paired).filter(
    ({ key }) => reads(settings, key) && settingValue(settings, key) === 0,
  );
}

/** A variant that inherits the lack of a loss says so in its name. */
export function namedInFull(plan: VariantPlan, start: Start): VariantPlan {
  const lacking = turnedOff(start).filter(({ key }) => !plan.preset && !(key in plan.changes));
  return {
    ...plan,
    name: [plan.name, ...lacking.map(({ name }) => name.toLowerCase())].join(', '),
  };
}

const GRID_SIZES = [64, 256];
const RIVAL_PRESETS = ['adnet', 'style-embedding', 'seq2seq'];

export const VARIANT_SETS = {
  losses: {
    label: 'Losses on and off',
    summary: 'The full model, and the model without each of its losses in turn.',
    variants(start) {
      const full: SettingChanges = Object.fromEntries(
        turnedOff(start).map(({ key }) => [key, settingValue(start.base, key)]),
      );
      const ablations = ablationsOf({ ...start.settings, ...full }, start.paired);
      return [
        { name: 'Full model', changes: full },
        ...ablations.map(({ name, key }) => ({ name, changes: { ...full, [key]: 0 } })),
      ];
    },
  },
  sizes: {
    label: 'Size grid',
    summary: 'Content and style vectors of 64 and 256 numbers, as in the ADNet paper.',
    variants: ({ settings }) =>
      (reads(settings, 'contentSize') && reads(settings, 'styleSize') ? GRID_SIZES : []).flatMap(
        (contentSize) =>
          GRID_SIZES.map((styleSize) => ({
            name: `Content ${contentSize}, style ${styleSize}`,
            changes: { contentSize, styleSize },
          })),
      ),
  },
  methods: {
    label: 'Methods',
    summary: 'This method against the others that need no download, for the same number of steps.',
    variants: ({ preset, settings: { method, steps } }) => [
      { name: PRESETS[preset].label, changes: {} },
      ...RIVAL_PRESETS.filter((rival) => PRESETS[rival].settings.method !== method).map(
        (rival) => ({ name: PRESETS[rival].label, preset: rival, changes: { steps } }),
      ),
    ],
  },
} satisfies Record<string, VariantSet>;

/** One setting, and its values as typed. */
export interface Sweep {
  key: SettingKey;
  typed: string;
}

export function sweep(
  base: Settings,
  { key, typed }: Sweep,
): { variants: VariantPlan[]; problem?: string } {
  const { label } = aboutSetting(key);
  if (!reads(base, key)) return { variants: [], problem: `${label} is no setting of this method.` };
  const reading = readSettingList(key, typed);
  if ('problem' in reading) return { variants: [], ...reading };
  return {
    variants: reading.value.map((value) => ({
      name: `${label} ${value}`,
      changes: { [key]: value },
    })),
  };
}

/** Seed by seed, so that a queue stopped early still holds every variant. */
export function requestsFor(
  base: RunRequest,
  variants: readonly VariantPlan[],
  seeds: readonly number[],
): RunRequest[] {
  return seeds.flatMap((seed) =>
    variants.map(({ name, preset, changes }) => ({
      corpusId: base.corpusId,
      preset: preset ?? base.preset,
      // Changes made to one preset would mean something else on another.
      changes: { ...(preset ? {} : base.changes), ...changes, seed },
      name: `${name}, seed ${seed}`,
    })),
  );
}
