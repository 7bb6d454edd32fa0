/** Chooses the sentences that are measured. The choice depends on the corpus alone, so runs compare. */
import type { SampleSentence } from './frame.ts';
import { sentencesIn, type Corpus, type Sentence, type Split } from '../corpus/corpus.ts';
import { groupBy } from '../support/arrays.ts';
import { InputError } from '../support/errors.ts';
import { Random } from '../support/random.ts';

const LIVE_SAMPLE_SIZE = 1000;

/** The held-out sentences that a run's maps show. */
export function chooseSample(corpus: Corpus): SampleSentence[] {
  const groups = chooseGroups(corpus, 'valid', LIVE_SAMPLE_SIZE);
  const members = groups.flatMap(onePerStyle);
  return withPartners(groups).map((sentence, index) => {
    const { columns } = members[index];
    return columns ? { ...sentence, columns } : sentence;
  });
}

/** Whole groups in random order, until they hold `limit` sentences, by default counting one a style. */
export function chooseGroups(
  corpus: Corpus,
  split: Split,
  limit: number,
  countOf = (group: Sentence[]): number => onePerStyle(group).length,
): Sentence[][] {
  const sentences = sentencesIn(corpus, split);
  if (sentences.length === 0) {
    throw new InputError(`"${corpus.name}" has no sentence in its ${split} split to measure.`);
  }
  const groups = [...groupBy(sentences, (sentence) => sentence.group ?? sentence).values()];
  const chosen: Sentence[][] = [];
  let count = 0;
  for (const group of new Random(0, `${split} sample`).shuffle(groups)) {
    const size = countOf(group);
    if (size === 0) continue;
    count += size;
    if (count > limit && chosen.length > 0) break;
    chosen.push(group);
  }
  return chosen;
}

/** The members of a group follow each other, and each has the next for its partner. */
export function withPartners(groups: readonly Sentence[][]): SampleSentence[] {
  const sample: SampleSentence[] = [];
  for (const members of groups.map(onePerStyle)) {
    const first = sample.length;
    members.forEach(({ text, style }, i) => {
      const partner = members.length > 1 ? first + ((i + 1) % members.length) : null;
      sample.push({ text, style, partner });
    });
  }
  return sample;
}

/**
 * The sentences to try a judge or a probe on. A reference was written to order, and often misses
 * its style, so references stand in only for a style that has nothing else.
 */
export function realSentences(groups: readonly Sentence[][]): Sentence[] {
  const all = groups.flatMap(onePerStyle);
  const hasReal = new Set(all.flatMap(({ style, reference }) => (reference ? [] : style)));
  return all.filter(({ style, reference }) => !reference || !hasReal.has(style));
}

/** Several references in one style would outweigh their source, so only the first stays. */
function onePerStyle(group: Sentence[]): Sentence[] {
  const styles = groupBy(group, ({ style }) => style).values();
  return [...styles].map((alike) => alike.find(({ reference }) => !reference) ?? alike[0]);
}
