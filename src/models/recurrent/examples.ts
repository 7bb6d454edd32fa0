/** A corpus's training sentences as ids, alone or two at a time. */
import { sentencesIn, type Corpus } from '../../corpus/corpus.ts';
import { groupBy } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import type { Cut } from '../../text/subwords.ts';
import { tokenise } from '../../text/tokenise.ts';
import type { Vocabulary } from '../../text/vocabulary.ts';
import type { Example } from '../batch.ts';

/** Leaves out what is too long: cutting a sentence short would part it from its partner's content. */
export function trainingExamples(
  corpus: Corpus,
  vocabulary: Vocabulary,
  maxLength: number,
  cut: Cut = (word) => [word],
): Example[] {
  const idOf = vocabulary.numbering();
  const examples = sentencesIn(corpus, 'train')
    .map(({ text, style, group }) => ({ words: tokenise(text), style, group }))
    .filter(({ words }) => words.length > 0 && words.length <= maxLength)
    .map(({ words, ...labels }) => ({ ids: words.flatMap(cut).map(idOf), ...labels }));
  return withEveryStyle(examples, corpus, maxLength);
}

export function withEveryStyle<T extends Example>(
  examples: T[],
  corpus: Corpus,
  maxLength: number,
): T[] {
  const present = new Set(examples.map(({ style }) => style));
  const missing = corpus.styles.find((_, style) => !present.has(style));
  if (missing !== undefined) {
    throw new InputError(
      `The style "${missing}" has no training sentence of at most ${maxLength} tokens. ` +
        'Raise maxLength, or add shorter sentences.',
    );
  }
  return examples;
}

/** Puts each example beside the next one of its group that has another style. */
export function pairsOf<T extends Example>(examples: readonly T[]): T[][] {
  const groups = groupBy(examples, (example) => example.group);
  groups.delete(null);
  return [...groups.values()].flatMap((group) => {
    const firsts = group.length === 2 ? group.slice(0, 1) : group;
    return firsts.flatMap((first, index) => {
      const others = [...group.slice(index + 1), ...group.slice(0, index)];
      const partner = others.find(({ style }) => style !== first.style);
      return partner ? [[first, partner]] : [];
    });
  });
}

/** What batches are made of: pairs if the model and the corpus allow, single sentences otherwise. */
export function trainingItems<T extends Example>(examples: T[], likesPairs = false): T[][] {
  const pairs = likesPairs ? pairsOf(examples) : [];
  if (pairs.length === 0) return examples.map((example) => [example]);
  // A sentence that never had a partner stands in for its own, so that it is still learned from.
  const loners = examples.filter(({ group }) => group === null);
  return [...pairs, ...loners.map((example) => [example, example])];
}
