/** Fits attentive ADNet to a corpus: to its language, and to what its pairs change. */
import { sentencesIn, type Corpus } from '../../corpus/corpus.ts';
import { cutter, vocabularyOf, type Subwords } from '../../text/subwords.ts';
import { tokenise } from '../../text/tokenise.ts';
import { adaptToCorpus, keepsNegation, spread } from '../adapt.ts';
import type { AttentiveSettings } from './settings.ts';

/** Past this share of unknown words, it is worth trying to cut them. */
const MANY_UNKNOWN = 0.15;

export function adapt(settings: AttentiveSettings, corpus: Corpus): Partial<AttentiveSettings> {
  return {
    ...adaptToCorpus(settings, corpus),
    ...(needsEndings(corpus, settings.vocabularySize) && { subwords: 'endings' }),
    ...(settings.keepPull > 0 && !keepsNegation(corpus) && { keepPull: 0 }),
  };
}

/** Endings halve the unknown share in a language that inflects, but not where the unknown are names. */
function needsEndings(corpus: Corpus, size: number): boolean {
  const texts = spread(sentencesIn(corpus, 'train'), 6000).map(({ text }) => text);
  const words = spread(sentencesIn(corpus, 'valid'), 500).flatMap(({ text }) => tokenise(text));
  const unknownShare = (subwords: Subwords): number => {
    const vocabulary = vocabularyOf(texts, size, subwords);
    const pieces = words.flatMap(cutter(subwords, vocabulary));
    return pieces.filter((piece) => !vocabulary.has(piece)).length / pieces.length;
  };
  const whole = unknownShare('none');
  return whole > MANY_UNKNOWN && unknownShare('endings') < whole / 2;
}
