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
import { readSetting } from '../setup/controls.ts';

export interface VariantPlan {
  name: string;
  /** Absent when it starts from the same preset as the rest. */
  preset?: string;
  changes: SettingChanges;
}

interface VariantSet {
  label: string;
  summary: string;
  /** Fewer than two when the set means nothing for these settings. */
  variants(base: Settings, preset: string, paired: boolean): VariantPlan[];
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

const GRID_SIZES = [64, 256];
const RIVAL_PRESETS = ['adnet', 'style-embedding', 'seq2seq'];

export const VARIANT_SETS = {
  losses: {
    label: 'Losses on and off',
    summary: 'The full model, and the model without each of its losses in turn.',
    variants: (base, _, paired) => [
      { name: 'Full model', changes: {} },
      ...ablationsOf(base, paired).map(({ name, key }) => ({ name, changes: { [key]: 0 } })),
    ],
  },
  sizes: {
    label: 'Size grid',
    summary: 'Content and style vectors of 64 and 256 numbers, as in the ADNet paper.',
    variants: (base) =>
      (reads(base, 'contentSize') && reads(base, 'styleSize') ? GRID_SIZES : []).flatMap(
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
    variants: (base, preset) => [
      { name: PRESETS[preset].label, changes: {} },
      ...RIVAL_PRESETS.filter((rival) => PRESETS[rival].settings.method !== base.method).map(
        (rival) => ({ name: PRESETS[rival].label, preset: rival, changes: { steps: base.steps } }),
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
  const variants = new Map<unknown, VariantPlan>();
  for (const text of typed.split(/[\s,;]+/).filter((part) => part !== '')) {
    const reading = readSetting(key, text);
    if ('problem' in reading) return { variants: [], problem: `Not "${text}". ${reading.problem}` };
    const { value } = reading;
    variants.set(value, { name: `${label} ${value}`, changes: { [key]: value } });
  }
  return { variants: [...variants.values()] };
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
