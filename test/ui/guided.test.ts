import { expect, test } from 'vitest';
import recorded from '../../docs/results/guided.json' with { type: 'json' };
import { GUIDED, guidedFigures } from '../../scripts/reproduce/experiments/guided.ts';
import { isCurrent, readOutcomes } from '../../scripts/reproduce/outcomes.ts';
import { wordOverlap } from '../../src/text/scoring-tokens.ts';

const stored = (name) =>
  readOutcomes(
    'docs/results',
    GUIDED.experiments.find((own) => own.name === name),
  );

test("Learn's figures are the stored results, of the presets as they stand", () => {
  expect(recorded).toEqual(guidedFigures(stored));
  const stale = GUIDED.experiments.filter((own) => !isCurrent(stored(own.name)[0], own));
  expect(
    stale.map(({ name }) => name),
    'npm run reproduce records these again',
  ).toEqual([]);
});

// The figures follow a new recording, but the words round them do not.
test("Learn's findings say what their figures show", () => {
  const {
    full,
    adnet,
    'no-motivator': noMotivator,
    'no-discriminator': noDiscriminator,
    'no-pairs': noPairs,
  } = recorded;
  const lead = ({ mostFooled }) => mostFooled.probe - mostFooled.adversary;
  expect(lead(full)).toBeGreaterThan(0.05);
  expect(lead(adnet)).toBeGreaterThan(lead(full));
  expect(adnet.adversary).toBeGreaterThan(adnet.mostFooled.adversary + 0.1);

  expect(full.styleProbe - noMotivator.styleProbe).toSatisfy((fall) => fall > 0 && fall < 0.1);
  expect(noMotivator.vMeasure).toBeLessThan(full.vMeasure / 2);
  expect(noMotivator.styleMrr).toBeGreaterThan(full.styleMrr + 0.1);

  expect(noDiscriminator.contentProbe).toBeCloseTo(full.contentProbe, 1);
  expect(noPairs.contentProbe).toBeGreaterThan(full.contentProbe + 0.15);
  expect(noPairs.contentMrr).toBeLessThan(full.contentMrr - 0.15);

  expect(adnet.styleProbe).toBeCloseTo(full.styleProbe, 1);
  expect(adnet.vMeasure).toBeCloseTo(full.vMeasure, 1);
  const kept = ({ rewrite }) => wordOverlap(rewrite.source, rewrite.text);
  expect(kept(full)).toBeGreaterThan(kept(adnet) + 0.3);
});
