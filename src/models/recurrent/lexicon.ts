/** What a GRU model knows of words before it trains: from the corpus, or from a checkpoint. */
import { sentencesIn } from '../../corpus/corpus.ts';
import { principalComponents } from '../../math/principal-components.ts';
import { findStyleWords } from '../../text/style-words.ts';
import { cutter, vocabularyOf, type Cut, type Subwords } from '../../text/subwords.ts';
import { normalise } from '../../text/tokenise.ts';
import { FIRST_WORD, Vocabulary } from '../../text/vocabulary.ts';
import type { Example } from '../batch.ts';
import { loadWordVectors } from '../load-word-vectors.ts';
import type { ModelContext } from '../model.ts';
import { normal, savedValues, type Initialiser } from '../parameters.ts';
import { trainingExamples } from './examples.ts';
import type { GruSettings } from './settings.ts';

const EMBEDDING_DEVIATION = 0.3;
export const STYLE_WORDS = 'words.hidden';

export interface Lexicon {
  vocabulary: Vocabulary;
  cut: Cut;
  styleWords: Float32Array;
  firstEmbedding: Initialiser;
  /** Empty without a corpus. */
  examples: Example[];
}

export async function prepareLexicon(
  context: ModelContext<GruSettings>,
  hiddenShare: number,
  subwords: Subwords,
): Promise<Lexicon> {
  const { settings, corpus, saved, styles } = context;
  const texts = corpus && !saved ? sentencesIn(corpus, 'train').map(({ text }) => text) : [];
  const vocabulary = saved
    ? new Vocabulary(saved.vocabulary)
    : vocabularyOf(texts, settings.vocabularySize, subwords);
  const cut = cutter(subwords, vocabulary);
  const examples = corpus ? trainingExamples(corpus, vocabulary, settings.maxLength, cut) : [];
  const { size } = vocabulary;
  const styleWords = saved
    ? savedValues(saved.weights, STYLE_WORDS, [size])
    : findStyleWords(examples, { size, styleCount: styles.length, share: hiddenShare });
  const pretrained = settings.wordVectors !== '' && !saved && !context.timingOnly;
  const firstEmbedding = pretrained
    ? await fromWordVectors(context, vocabulary)
    : normal(EMBEDDING_DEVIATION);
  return { vocabulary, cut, styleWords, firstEmbedding, examples };
}

/** Pretrained vectors cut to the embedding's size; random where they lack a word or a dimension. */
async function fromWordVectors(
  context: ModelContext<GruSettings>,
  vocabulary: Vocabulary,
): Promise<Initialiser> {
  const { embeddingSize, wordVectors } = context.settings;
  const words = vocabulary.spellings.map(normalise);
  const vectors = await loadWordVectors(context.resources, wordVectors, words, context);
  const { data, size } = principalComponents(vectors, embeddingSize);
  const found = vectors.found.filter(Boolean).length;
  const deviation = Math.sqrt(data.reduce((sum, x) => sum + x * x, 0) / (found * size)) || 1;
  return (random, index) => {
    const word = Math.floor(index / embeddingSize) - FIRST_WORD;
    const dimension = index % embeddingSize;
    const known = vectors.found[word] && dimension < size;
    return (
      EMBEDDING_DEVIATION * (known ? data[word * size + dimension] / deviation : random.normal())
    );
  };
}
