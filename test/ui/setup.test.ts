import katex from 'katex';
import { describe, expect, test } from 'vitest';
import { methodOf, METHODS } from '../../src/methods/index.ts';
import { PRESETS } from '../../src/methods/presets.ts';
import { parseSettings, SETTING_KEYS } from '../../src/methods/settings.ts';
import { BOX, layOut } from '../../src/ui/model/layout.ts';
import { namedInFull, requestsFor, sweep, VARIANT_SETS } from '../../src/ui/queue/sets.ts';
import { readSetting, readSettingList } from '../../src/ui/setup/controls.ts';

const settingsOf = (preset) => parseSettings(PRESETS[preset].settings);

describe('the form', () => {
  test.each(Object.keys(PRESETS))('reads back every setting of %s as it shows it', (preset) => {
    const settings = settingsOf(preset);
    for (const key of SETTING_KEYS) {
      expect(readSetting(key, String(settings[key])), key).toEqual({ value: settings[key] });
    }
  });

  test.each([
    ['steps', '', 'Give a whole number from 1 to 10,000,000.'],
    ['steps', '1.5', 'Give a whole number from 1 to 10,000,000.'],
    ['steps', '12,00,0', 'Give a whole number from 1 to 10,000,000.'],
    ['steps', '1.000', '"1.000" could mean 1000 or 1. Type one of those.'],
    ['motivatorWeight', '1,200', '"1,200" could mean 1200 or 1.2. Type one of those.'],
    ['motivatorWeight', '-1', 'Give a number from 0 to 100.'],
    ['motivatorWeight', 'lots', 'Give a number from 0 to 100.'],
    ['hiddenSize', '33', 'This must be even.'],
    ['criticLoss', 'hinge', 'Give one of cross-entropy, difference.'],
  ])('says what is wrong with %s "%s"', (key, typed, problem) => {
    expect(readSetting(key, typed)).toEqual({ problem });
  });

  test.each([
    ['steps', '1,200', 1200],
    ['steps', ' 1 200 ', 1200],
    ['steps', '1\u202f200', 1200],
    ['steps', '1’200', 1200],
    ['steps', '１２００', 1200],
    ['steps', '1,200.0', 1200],
    ['steps', '1.200.000', 1_200_000],
    ['steps', '1e4', 10_000],
    ['learningRate', '0,003', 0.003],
    ['learningRate', '3e-4', 0.0003],
    ['motivatorWeight', '1,5', 1.5],
    ['motivatorWeight', '1.125', 1.125],
  ])('reads %s "%s" as %s', (key, typed, value) => {
    expect(readSetting(key, typed)).toEqual({ value });
  });

  test.each([
    ['steps', '600, 1,200', [600, 1200]],
    ['steps', '1,200; 2,400 1200,', [1200, 2400]],
    ['steps', '1000,2000', [1000, 2000]],
    ['styleSize', '2,8,16', [2, 8, 16]],
    ['learningRate', '0.001,0.003', [0.001, 0.003]],
    ['learningRate', '0,001; 0,003', [0.001, 0.003]],
    ['criticLoss', 'difference,cross-entropy', ['difference', 'cross-entropy']],
  ])('reads a list of %s "%s"', (key, typed, value) => {
    expect(readSettingList(key, typed)).toEqual({ value });
  });

  test.each([
    ['steps', '1,200'],
    ['steps', '600,1,200'],
    ['motivatorWeight', '0,5'],
  ])('will not guess at a list of %s "%s"', (key, typed) => {
    expect(readSettingList(key, typed).problem).toContain(`In "${typed}", a comma could part`);
  });
});

describe('the queue', () => {
  const startOf = (preset, changes = {}, paired = true) => {
    const base = settingsOf(preset);
    return { preset, base, settings: { ...base, ...changes }, paired };
  };
  const namesOf = (set, preset, paired = true) =>
    VARIANT_SETS[set].variants(startOf(preset, {}, paired)).map(({ name }) => name);

  test.each(['motivatorWeight', 'adversaryWeight', 'pairWeight'])(
    'no variant inherits %s 0 unsaid',
    (key) => {
      const start = startOf('classroom', { [key]: 0 });
      const settingsBy = (from) =>
        VARIANT_SETS.losses
          .variants(from)
          .map((plan) => [namedInFull(plan, from).name, { ...from.settings, ...plan.changes }]);
      expect(settingsBy(start)).toEqual(settingsBy(startOf('classroom')));

      const [own, rival] = VARIANT_SETS.methods
        .variants(start)
        .map((p) => namedInFull(p, start).name);
      expect(own).toMatch(/^Classroom, no (motivator|discriminator|pair losses)$/);
      expect(rival).toBe('ADNet');
    },
  );

  test('turns off only the losses that a run has', () => {
    const critics = ['Full model', 'No motivator', 'No discriminator'];
    expect(namesOf('losses', 'classroom')).toEqual([...critics, 'No pair losses']);
    expect(namesOf('losses', 'unpaired', false)).toEqual(critics);
    expect(namesOf('losses', 'seq2seq')).toEqual(['Full model']);
  });

  test('has a size grid where there are two sizes, and no method twice', () => {
    expect(namesOf('sizes', 'adnet')).toHaveLength(4);
    expect(namesOf('sizes', 'seq2seq')).toEqual([]);
    expect(namesOf('methods', 'adnet')).toEqual(['ADNet', 'Style embedding', 'Autoencoder']);
  });

  test("goes seed by seed, and keeps one preset's changes from another", () => {
    const base = { corpusId: 'c', preset: 'classroom', changes: { learningRate: 1 } };
    const variants = [
      { name: 'A', changes: { pairWeight: 0 } },
      { name: 'B', preset: 'adnet', changes: {} },
    ];
    expect(requestsFor(base, variants, [4, 5]).map((r) => [r.name, r.preset, r.changes])).toEqual([
      ['A, seed 4', 'classroom', { learningRate: 1, pairWeight: 0, seed: 4 }],
      ['B, seed 4', 'adnet', { seed: 4 }],
      ['A, seed 5', 'classroom', { learningRate: 1, pairWeight: 0, seed: 5 }],
      ['B, seed 5', 'adnet', { seed: 5 }],
    ]);
  });

  test('sweeps each listed value once, and names a bad one', () => {
    const swept = (typed) => sweep(settingsOf('classroom'), { key: 'styleSize', typed });
    expect(swept('2, 8 8.0').variants.map(({ changes }) => changes.styleSize)).toEqual([2, 8]);
    expect(swept('500, 1,000').variants.map(({ changes }) => changes.styleSize)).toEqual([
      500, 1000,
    ]);
    expect(swept('2, 0').problem).toBe('Not "0". Give a whole number from 1 to 1,024.');
  });
});

describe('the model diagram', () => {
  test.each(Object.values(METHODS))(
    'draws $label in order both ways, with no part on another',
    ({ parts }) => {
      for (const [direction, along, size] of [
        ['across', 'x', BOX.width],
        ['down', 'y', BOX.height],
      ]) {
        const placed = new Map(layOut(parts, direction).parts.map((part) => [part.key, part]));
        for (const a of placed.values()) {
          for (const key of a.from) expect(placed.get(key)[along] + size).toBeLessThan(a[along]);
          const near = [...placed.values()].filter(
            (b) => Math.abs(b.x - a.x) < BOX.width && Math.abs(b.y - a.y) < BOX.height,
          );
          expect(near).toEqual([a]);
        }
      }
    },
  );

  test('can typeset every equation', () => {
    const runs = Object.keys(PRESETS).map(settingsOf);
    runs.push({ ...settingsOf('adnet'), criticLoss: 'difference' });
    const phases = runs.flatMap((settings) => methodOf(settings).phases(settings));
    for (const { equation: tex } of phases.flatMap(({ losses }) => losses)) {
      expect(katex.renderToString(tex, { strict: 'error' })).toContain('<math');
    }
  });
});
