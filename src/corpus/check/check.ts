/** Measures a corpus in seconds, before an hour is spent on it. advice.ts says what the figures mean. */
import { groupBy, range } from '../../support/arrays.ts';
import { isMark, tokenise } from '../../text/tokenise.ts';
import { Vocabulary } from '../../text/vocabulary.ts';
import { parallelGroups, sentencesIn, type Corpus, type Sentence, type Split } from '../corpus.ts';
import { fingerprint } from '../fingerprint.ts';
import { shareOf, spread } from '../table/profile.ts';
import { findArtefacts, type Artefact } from './artefacts.ts';
import { WordClassifier, type Example, type Giveaway } from './classifier.ts';

/** Counts are exact. Shares, lengths and the classifier come from samples of these sizes. */
const TRAINING_SAMPLE = 40_000;
const HELD_OUT_SAMPLE = 4000;
const VOCABULARY_SAMPLE = 100_000;
const GIVEAWAYS = 8;

export interface StyleCheck {
  name: string;
  sentences: Record<Split, number>;
  /** In tokens. */
  medianLength: number;
  /** The share of sentences of each length; the last entry takes all that are longer. */
  lengths: number[];
  /** The share that is longer than `maxLength`, and so is not trained on. */
  tooLong: number;
  giveaways: Giveaway[];
}

/** The preset that would be used, and its limits on this corpus. */
export interface PresetLimits {
  preset: string;
  maxLength: number;
  vocabularySize: number;
  /** A preset that suits the corpus better than this default, and why. */
  recommendation: { preset: string; reason: string } | null;
}

export interface CorpusCheck extends PresetLimits {
  sentences: number;
  /** Those with two styles or more. */
  groups: number;
  references: number;
  styles: StyleCheck[];
  /** The share of held-out tokens outside the vocabulary; null with nothing held out. */
  unknown: number | null;
  /** Sentences that repeat an earlier one of their style. */
  duplicates: number;
  /** Groups whose sentences are all the same. */
  identicalGroups: number;
  /** Held-out sentences that are in the training split too. */
  overlap: number;
  /** Balanced accuracy on `examples` validation sentences; null where there are too few. */
  classifier: { accuracy: number; withoutMarks: number; chance: number; examples: number } | null;
  artefacts: Artefact[];
}

function countRepeats({ sentences, styles }: Corpus): { duplicates: number; overlap: number } {
  const prints = Float64Array.from(sentences, ({ text }) => fingerprint(text));
  const seen = styles.map(() => new Set<number>());
  const heldOut = new Map<number, number>();
  let [duplicates, overlap] = [0, 0];
  for (const [index, { style, split, reference }] of sentences.entries()) {
    if (reference) continue;
    if (seen[style].has(prints[index])) duplicates++;
    seen[style].add(prints[index]);
    if (split !== 'train') heldOut.set(prints[index], (heldOut.get(prints[index]) ?? 0) + 1);
  }
  for (const [index, { split }] of sentences.entries()) {
    if (split !== 'train') continue;
    overlap += heldOut.get(prints[index]) ?? 0;
    heldOut.delete(prints[index]);
  }
  return { duplicates, overlap };
}

/** Equally many of each style where there are enough, so that a small style is not lost. */
function sampleOf(sentences: readonly Sentence[], size: number): Sentence[] {
  const byStyle = [...groupBy(sentences, ({ style }) => style).values()];
  return byStyle.flatMap((own) => spread(own, Math.ceil(size / byStyle.length)));
}

export function checkCorpus(corpus: Corpus, limits: PresetLimits): CorpusCheck {
  const { preset, maxLength, vocabularySize, recommendation } = limits;
  const training = sentencesIn(corpus, 'train');
  const [learnt, heldOut] = [
    sampleOf(training, TRAINING_SAMPLE),
    sampleOf(
      sentencesIn(corpus, 'valid').filter(({ reference }) => !reference),
      HELD_OUT_SAMPLE,
    ),
  ].map((sample) => sample.map((sentence) => ({ ...sentence, tokens: tokenise(sentence.text) })));

  const classify = (keep: (word: string) => boolean): [WordClassifier, number] => {
    const [train, valid] = [learnt, heldOut].map((sample) =>
      sample.map(({ tokens, style }): Example => ({
        words: [...new Set(tokens)].filter(keep),
        style,
      })),
    );
    const model = new WordClassifier(train, corpus.styles.length);
    return [model, model.balancedAccuracy(valid)];
  };
  const [model, accuracy] = classify(() => true);
  const [, withoutMarks] = classify((word) => !isMark(word));
  const heldOutStyles = new Set(heldOut.map(({ style }) => style)).size;

  const byStyle = groupBy(corpus.sentences, ({ style }) => style);
  const samples = corpus.styles.map((_, style) =>
    spread(byStyle.get(style) ?? [], 2000).map(({ text }) => text),
  );
  const styles = corpus.styles.map((name, style): StyleCheck => {
    const lengths = samples[style].map((text) => tokenise(text).length).toSorted((a, b) => a - b);
    const count = (split: Split): number =>
      byStyle.get(style)?.filter((s) => s.split === split).length ?? 0;
    const longest = 2 * maxLength;
    return {
      name,
      sentences: { train: count('train'), valid: count('valid'), test: count('test') },
      medianLength: lengths[lengths.length >> 1] ?? 0,
      lengths: range(longest + 1).map((n) =>
        shareOf(lengths, (length) => Math.min(length, longest) === n),
      ),
      tooLong: shareOf(lengths, (length) => length > maxLength),
      giveaways: model.giveaways(style, GIVEAWAYS),
    };
  });

  const vocabulary = Vocabulary.fromTexts(
    spread(training, VOCABULARY_SAMPLE).map(({ text }) => text),
    vocabularySize,
  );
  const heldOutTokens = heldOut.flatMap(({ tokens }) => tokens);
  const groups = parallelGroups(corpus.sentences);
  return {
    sentences: corpus.sentences.length,
    groups: groups.length,
    references: corpus.sentences.filter(({ reference }) => reference).length,
    styles,
    preset,
    recommendation,
    maxLength,
    vocabularySize: vocabulary.size,
    unknown: heldOut.length > 0 ? shareOf(heldOutTokens, (word) => !vocabulary.has(word)) : null,
    ...countRepeats(corpus),
    identicalGroups: groups.filter((group) => group.every(({ text }) => text === group[0].text))
      .length,
    classifier:
      heldOut.length >= 10 && heldOutStyles > 1
        ? { accuracy, withoutMarks, chance: 1 / corpus.styles.length, examples: heldOut.length }
        : null,
    artefacts: findArtefacts(samples),
  };
}
