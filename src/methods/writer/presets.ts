/** The writer's starting point, how it adapts to a corpus, and when it is the better choice. */
import { parallelGroups, sentencesIn, type Corpus } from '../../corpus/corpus.ts';
import { T5S } from '../../models/pretrained/t5/catalogue.ts';
import { InputError } from '../../support/errors.ts';
import { adaptToCorpus, keepsNegation } from '../adapt.ts';
import type { Method, Preset } from '../method.ts';
import type { WriterSettings } from './settings.ts';

export const PRESETS: Record<string, Preset<WriterSettings>> = {
  writer: {
    label: 'Writer',
    summary:
      'Fine-tunes a T5 that already knows the language. The best rewrites from a few hundred pairs.',
    settings: {
      steps: 400,
      batchSize: 32,
      batchTokens: 768,
      maxLength: 48,
      learningRate: 2e-3,
      clip: 1,
      contentSize: 32,
      styleSize: 16,
      partnerShare: 0.9,
      favoursWords: true,
      adversaryWeight: 0.03,
      motivatorWeight: 0.3,
      pairWeight: 0.3,
      beam: 4,
    },
  },
};

/** What a corpus without pairs changes. */
const UNPAIRED = { hiddenShare: 0.17, beam: 8, stylePull: 30, favoursWords: false };
const KEEP_PULL = 8;
/** A run reads about this many pieces, which takes some minutes on two cores, or its corpus this often. */
const [PIECES_A_RUN, MOST_EPOCHS, FEWEST_STEPS] = [120_000, 4, 60];
/** With fewer pairs, a GRU model learns too little grammar to do much better than copying. */
const FEW_PAIRS = 3000;
const LEAST_LATIN = 0.7;
const MOST_FOREIGN = 0.15;

/** English has about four characters to a piece, and a sentence ends in a marker. */
export function piecesABatch({ batchSize, batchTokens }: WriterSettings, corpus: Corpus): number {
  const sentences = sentencesIn(corpus, 'train');
  const characters = sentences.reduce((sum, { text }) => sum + text.length, 0);
  return Math.min(batchTokens, Math.round(batchSize * (characters / sentences.length / 4 + 1)));
}

function sampleOf({ sentences }: Corpus): string {
  const stride = Math.ceil(sentences.length / 1000);
  return sentences.flatMap(({ text }, i) => (i % stride === 0 ? text.slice(0, 200) : [])).join(' ');
}

function latinShare(corpus: Corpus): number {
  const text = sampleOf(corpus);
  const letters = text.match(/\p{L}/gu)?.length;
  return letters ? (text.match(/\p{sc=Latin}/gu)?.length ?? 0) / letters : 1;
}

/** Without its tokeniser, which is a download. T5 knows English, German, French and Romanian. */
function canSpell(corpus: Corpus): boolean {
  const words = sampleOf(corpus).match(/[\p{L}\p{M}]+/gu) ?? [];
  const foreign = words.filter((word) => /[^a-zäöüßàâçèéêîôùûășțşţ]/iu.test(word));
  return foreign.length <= MOST_FOREIGN * words.length;
}

export function adapt(settings: WriterSettings, corpus: Corpus): Partial<WriterSettings> {
  const { baseModel, batchSize } = settings;
  const latin = latinShare(corpus);
  if (latin < LEAST_LATIN && T5S.some(({ name }) => name === baseModel)) {
    throw new InputError(
      `${baseModel} reads only the Latin alphabet, and ${Math.round(100 * (1 - latin))}% of the letters of "${corpus.name}" are of another script. Choose a preset that learns its words from the corpus.`,
    );
  }
  const training = sentencesIn(corpus, 'train');
  const useful = Math.min(
    PIECES_A_RUN / piecesABatch(settings, corpus),
    (MOST_EPOCHS * training.length) / batchSize,
  );
  return {
    maxLength: adaptToCorpus(settings, corpus).maxLength,
    steps: Math.min(settings.steps, Math.max(FEWEST_STEPS, 10 * Math.round(useful / 10))),
    ...(parallelGroups(training).length === 0 && UNPAIRED),
    ...(keepsNegation(corpus) && { keepPull: KEEP_PULL }),
  };
}

export const recommendedFor: Method['recommendedFor'] = (corpus) => {
  const pairs = parallelGroups(sentencesIn(corpus, 'train')).length;
  if (pairs === 0 || pairs >= FEW_PAIRS || !canSpell(corpus)) return null;
  const reason = `${pairs.toLocaleString('en')} pairs are too few to learn a language from, so a GRU model may do no better than copying.`;
  return { preset: 'writer', reason };
};
