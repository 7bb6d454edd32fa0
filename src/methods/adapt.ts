/** Fits a preset to a corpus: to its size, to its sentences' length and to what its pairs change. */
import { parallelGroups, sentencesIn, type Corpus } from '../corpus/corpus.ts';
import type { CommonSettings } from '../models/settings.ts';
import { groupBy } from '../support/arrays.ts';
import { slipsOf } from '../text/meaning.ts';
import { surfaces } from '../text/tokenise.ts';

/** The share of each style's sentences that should fit within `maxLength`. */
const COVERAGE = 0.85;
const LONGEST = 96;
/** Enough sentences to judge a style's lengths by. */
const LENGTH_SAMPLE = 1000;
/** More passes than this over a small corpus only learn it by heart. */
const MOST_EPOCHS = 40;
const FEWEST_STEPS = 200;
/** Where more pairs than this differ in a negation, changing it is part of the task. */
const MOST_REVERSED = 0.2;

export function adaptToCorpus(
  settings: CommonSettings,
  corpus: Corpus,
): Pick<CommonSettings, 'maxLength' | 'steps'> {
  const training = sentencesIn(corpus, 'train');
  const usualLengths = [...groupBy(training, ({ style }) => style).values()].map((sentences) => {
    const stride = Math.ceil(sentences.length / LENGTH_SAMPLE);
    const lengths = sentences
      .filter((_, i) => i % stride === 0)
      .map(({ text }) => surfaces(text).length);
    return lengths.toSorted((a, b) => a - b)[Math.floor(COVERAGE * lengths.length)];
  });
  const usefulSteps = Math.ceil((MOST_EPOCHS * training.length) / settings.batchSize / 50) * 50;
  return {
    maxLength: Math.max(settings.maxLength, Math.min(LONGEST, Math.max(...usualLengths))),
    steps: Math.min(settings.steps, Math.max(FEWEST_STEPS, usefulSteps)),
  };
}

export function keepsNegation(corpus: Corpus): boolean {
  const pairs = spread(parallelGroups(sentencesIn(corpus, 'train')), 300);
  const reversed = pairs.filter((group) => {
    const partner = group.find(({ style }) => style !== group[0].style)!;
    return slipsOf(group[0].text, partner.text).some(({ kind }) => kind.endsWith('negation'));
  });
  return reversed.length < MOST_REVERSED * pairs.length;
}

/** At most `count` items, from all parts of the list. */
export function spread<Item>(items: Item[], count: number): Item[] {
  // An odd stride does not pick one side of every pair.
  const stride = Math.ceil(items.length / count) | 1;
  return items.filter((_, i) => i % stride === 0);
}
