/** The one thing to do next, given what a report found. */
import { sentencesIn } from '../corpus/corpus.ts';
import { methodOf } from '../methods/index.ts';
import { defaultPreset, isPaired, PRESETS } from '../methods/presets.ts';
import { recommendationFor } from '../methods/recommendation.ts';
import {
  parseSettings,
  settingsOfMethod,
  settingValue,
  type SettingChanges,
} from '../methods/settings.ts';
import { standingOverall } from './against-copying.ts';
import type { Measurements } from './report-findings.ts';
import type { Finding, NextStep } from './report.ts';
import { corpusOf, type Subject } from './subject.ts';

const MOST_STEPS = 10_000_000;
const MOST_WEIGHT = 100;

type Has = (...kinds: Finding['kind'][]) => boolean;

const anew = (advice: string, changes: SettingChanges): NextStep => ({
  advice,
  action: { kind: 'fork', changes },
});

export function nextStep(report: Measurements, findings: Finding[], run: Subject): NextStep {
  const has: Has = (...kinds) => findings.some(({ kind }) => kinds.includes(kind));
  if (report.rewriting?.kind === 'given') {
    return {
      advice: 'Read the lowest-scoring rewrites, to see what kind of thing goes wrong.',
      action: null,
    };
  }
  return (
    forTraining(has, run) ??
    forCorpus(has) ??
    forRewrites(report, has, run) ??
    forLength(report, has) ??
    forSpaces(has, run) ??
    forCertainty(report, run)
  );
}

function forTraining(has: Has, { step, settings }: Subject): NextStep | null {
  const { learningRate, steps } = settings;
  const [preset] = Object.values(methodOf(settings).presets);
  const usual = parseSettings(preset.settings).learningRate;
  const isOdd = learningRate < usual / 5 || learningRate > 5 * usual;
  if (
    isOdd &&
    has('loss-rose', 'learned-nothing', 'collapse', 'style-not-learned', 'content-lost', 'garbled')
  ) {
    return anew(`Train again at this method's usual learning rate, ${usual}.`, {
      learningRate: usual,
    });
  }
  // A style vector with next to nothing to tell apart collapses at any rate.
  if (has('loss-rose') || (has('collapse') && !has('uneven-styles'))) {
    return anew('Train again with smaller steps.', {
      learningRate: Number((learningRate / 5).toPrecision(3)),
    });
  }
  if (step < steps) {
    return {
      advice: `It has taken ${step} of its ${steps} steps. Let it finish.`,
      action: { kind: 'resume' },
    };
  }
  return has('learned-nothing') ? longer(steps) : null;
}

function longer(steps: number): NextStep {
  return anew('Train three times as long, and see whether that is what it lacked.', {
    steps: Math.min(MOST_STEPS, 3 * steps),
  });
}

function forCorpus(has: Has): NextStep | null {
  if (!has('uneven-styles')) return null;
  return {
    advice: 'Give the rare style more sentences, or leave it out of the corpus.',
    action: null,
  };
}

function forRewrites(report: Measurements, has: Has, run: Subject): NextStep | null {
  const { rewriting } = report;
  if (rewriting?.kind !== 'generated') return null;
  const { human, copying } = rewriting.overall;
  // Where humans lose to copying too, BLEU is no reason to train again.
  const isFair = !human?.bleu || human.bleu.high >= copying.bleu!.low;
  const isBeaten = isFair && (standingOverall(rewriting, 'bleu') ?? 'better') !== 'better';
  if (!isBeaten && !has('only-copies', 'garbled', 'words-lost')) return null;

  const corpus = corpusOf(run);
  const isAnother = (preset: string): boolean =>
    PRESETS[preset].settings.method !== run.settings.method;
  const better = recommendationFor(corpus);
  if (better && isAnother(better.preset)) {
    const { reason, preset } = better;
    return { advice: `${reason} Try the ${preset} preset.`, action: { kind: 'preset', preset } };
  }
  if (!run.model.attended) {
    const preset = defaultPreset(isPaired(corpus));
    return {
      advice: `Try the ${preset} preset, whose generator can look back at each word.`,
      action: { kind: 'preset', preset },
    };
  }
  return forLength(report, has) ?? longer(run.settings.steps);
}

function forLength({ sentences }: Measurements, has: Has): NextStep | null {
  const { enough } = sentences.leftOut;
  return has('left-out') && enough
    ? anew('Train on the long sentences too.', { maxLength: enough })
    : null;
}

function forSpaces(has: Has, run: Subject): NextStep | null {
  const { settings } = run;
  const doubled = (
    key: 'pairWeight' | 'adversaryWeight' | 'motivatorWeight',
    advice: string,
  ): NextStep | null => {
    if (!settingsOfMethod(settings.method).includes(key)) return null;
    const weight =
      Math.min(MOST_WEIGHT, 2 * settingValue(settings, key)) ||
      settingValue(parseSettings({}), key);
    return anew(advice, { [key]: weight });
  };
  if (has('style-not-learned'))
    return doubled(
      'motivatorWeight',
      'Try a stronger motivator, which puts style into the style vector.',
    );
  if (has('content-lost')) return longer(settings.steps);
  if (!has('adversary-fooled', 'style-in-content')) return null;
  const byPairs = doubled(
    'pairWeight',
    'Try stronger pair losses, which pull partners to one content vector.',
  );
  return (
    (isPaired(corpusOf(run)) ? byPairs : null) ??
    doubled(
      'adversaryWeight',
      'Try a stronger discriminator, and watch the probe rather than the adversary.',
    )
  );
}

function forCertainty({ rewriting, split }: Measurements, run: Subject): NextStep {
  if (rewriting && !rewriting.judge && !rewriting.overall.model.bleu) {
    return {
      advice: 'Have a judge say whether the rewrites changed style.',
      action: { kind: 'evaluate', options: { judge: true } },
    };
  }
  if (split === 'valid' && sentencesIn(corpusOf(run), 'test').length > 0) {
    return {
      advice: 'When you have settled on your settings, score the test split, once.',
      action: { kind: 'evaluate', options: { split: 'test' } },
    };
  }
  return anew('These intervals leave out the luck of the seed, so train another.', {
    seed: (run.settings.seed + 1) % 2 ** 32,
  });
}
