/** Says in words which of the check's figures matter. Loads in the page without the reader. */
import { sum } from '../../support/arrays.ts';
import type { Note } from '../log.ts';
import { counted, figure, listed, percent, quoted } from '../../support/wording.ts';
import type { CorpusCheck } from './check.ts';

const FEW_SENTENCES = 300;
/** Of the way from chance to perfect. */
const LITTLE_STYLE = 0.3;

export function adviceOn(check: CorpusCheck): Note[] {
  const { styles, classifier, sentences, groups } = check;
  const notes: Note[] = [];
  const warn = (text: string): unknown => notes.push({ tone: 'warning', text });
  const inform = (text: string): unknown => notes.push({ tone: 'info', text });
  const name = (style: number): string => quoted(styles[style].name);

  const sizes = styles.map((style) => style.sentences.train);
  const [fewest, most] = [Math.min(...sizes), Math.max(...sizes)];
  if (fewest === 0)
    warn(`${name(sizes.indexOf(0))} has no training sentences, so it cannot be learned.`);
  else if (most > 3 * fewest) {
    warn(
      `The styles are unbalanced: ${name(sizes.indexOf(most))} has ${figure(most)} training sentences and ${name(sizes.indexOf(fewest))} ${figure(fewest)}.`,
    );
  }
  if (sentences < FEW_SENTENCES)
    warn(
      `With ${counted(sentences, 'sentence')}, a model will learn little and its scores will be noisy.`,
    );
  const unscored = (['valid', 'test'] as const).filter((split) =>
    styles.every((style) => style.sentences[split] === 0),
  );
  if (unscored.length > 0)
    warn(`There are no sentences in ${listed(unscored.map(quoted))} to score a model on.`);

  const cut = styles
    .filter(({ tooLong }) => tooLong > 0.2)
    .map((style) => `${percent(style.tooLong)} of ${quoted(style.name)}`);
  if (cut.length > 0)
    warn(`Sentences over ${check.maxLength} tokens are not trained on: ${listed(cut)}.`);
  if (check.unknown !== null && check.unknown > 0.15) {
    warn(
      `${percent(check.unknown)} of held-out words are outside the vocabulary. A model can copy them, but learns nothing about them.`,
    );
  }
  if (check.duplicates > 0.1 * sentences)
    warn(
      `${percent(check.duplicates / sentences)} of the sentences repeat another of their style.`,
    );
  if (check.identicalGroups > 0.1 * groups) {
    warn(
      `In ${percent(check.identicalGroups / groups)} of the groups every style says exactly the same, which teaches a model to copy.`,
    );
  }
  if (check.overlap > 0) {
    const heldOut = sentences - sum(sizes);
    notes.push({
      tone: check.overlap > 0.02 * heldOut ? 'warning' : 'info',
      text: `Training also has ${figure(check.overlap)} of the held-out sentences, which flatters the scores.`,
      remedy: { label: 'Leave them out of training', corrections: { dropOverlap: true } },
    });
  }

  const isLittle = (accuracy: number): boolean =>
    classifier !== null && accuracy < classifier.chance + LITTLE_STYLE * (1 - classifier.chance);
  if (classifier && isLittle(classifier.accuracy)) {
    warn(
      `There is little style to learn: words tell the styles apart only ${percent(classifier.accuracy)} of the time, where chance is ${percent(classifier.chance)}.`,
    );
  } else if (classifier && isLittle(classifier.withoutMarks)) {
    warn(
      `The styles differ in little but punctuation, which may be a formatting artefact: without it, accuracy falls from ${percent(classifier.accuracy)} to ${percent(classifier.withoutMarks)}.`,
    );
  }
  for (const { habit, visible, most: high, least: low } of check.artefacts) {
    const text = `Formatting gives a style away: ${percent(high.share)} of ${name(high.style)} sentences ${habit}, and ${percent(low.share)} of ${name(low.style)}.`;
    if (visible) warn(`${text} A model may learn that instead of style.`);
    else if (classifier && isLittle(classifier.accuracy))
      warn(`${text} That artefact is all that sets them apart, and the GRU models do not see it.`);
    else inform(`${text} The GRU models do not see that, but a cased encoder may.`);
  }
  return notes;
}
