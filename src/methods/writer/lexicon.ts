/** What the writer knows of a corpus's text before it trains: from the corpus, or from a checkpoint. */
import { sentencesIn, type Corpus } from '../../corpus/corpus.ts';
import type { Example } from '../../models/batch.ts';
import type { ModelContext, ModelState } from '../../models/model.ts';
import { savedCounter, savedValues } from '../../models/parameters.ts';
import { END } from '../../models/pretrained/t5/network.ts';
import { withEveryStyle } from '../../models/recurrent/examples.ts';
import { range } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import { findStyleWords } from '../../text/style-words.ts';
import { normalise, scan, tokenise, type Token } from '../../text/tokenise.ts';
import { Vocabulary, type Ids } from '../../text/vocabulary.ts';
import { habitsOf, type Habits } from './habits.ts';
import type { Source } from './network.ts';
import type { WriterSettings } from './settings.ts';
import { untokenised, type Speller } from './spelling.ts';

/** T5 numbers its pieces by frequency. These commonest ones may be written whatever the corpus holds. */
const COMMONEST = 2000;
const FIRST_PIECE = 3;
const PIECES = 'lexicon.pieces';
/** Past this share of words that T5 cannot spell, there is too little left for it to read. */
const MOST_FOREIGN = 0.3;

/** T5 was trained on no more, and attention's memory grows with the square. */
export const MAX_PIECES = 512;

export class Lexicon {
  readonly speller: Speller;
  /** The pieces that the softmax covers, placeholders apart. */
  readonly pieces: Ids;
  readonly habits: Habits;
  readonly #hidden: Set<string>;

  constructor({ settings, corpus, saved }: ModelContext<WriterSettings>, speller: Speller) {
    this.speller = speller;
    if (saved) {
      const counter = (name: keyof Habits): number => savedCounter(saved.counters, name);
      this.habits = {
        tokenised: counter('tokenised'),
        caseIsStyle: counter('caseIsStyle'),
        emojiIsStyle: counter('emojiIsStyle'),
        mostSentences: counter('mostSentences'),
        fewestWords: counter('fewestWords'),
      };
      this.#hidden = new Set(saved.vocabulary);
      this.pieces = [...savedValues(saved.weights, PIECES, [saved.weights[PIECES]?.data.length])];
      const distinct = new Set(this.pieces.filter((id) => speller.isPiece(id)));
      if (distinct.size < Math.max(2, this.pieces.length) || !distinct.has(END)) {
        throw new InputError(`The checkpoint's ${PIECES} are not those of ${settings.baseModel}.`);
      }
      return;
    }
    const sentences = sentencesIn(corpus!, 'train');
    this.habits = habitsOf(sentences);
    this.#hidden = styleWordsOf(corpus!, settings.hiddenShare);

    const pieces = new Set([END, ...range(Math.min(COMMONEST, speller.gap)).slice(FIRST_PIECE)]);
    let [words, foreign] = [0, 0];
    for (const { text } of sentences) {
      const tokens = this.tokensOf(text);
      for (const id of speller.read(tokens)) pieces.add(id);
      words += tokens.length;
      foreign += tokens.filter(({ surface }) => !speller.canSpell(surface)).length;
    }
    if (foreign > MOST_FOREIGN * words) {
      throw new InputError(
        `${settings.baseModel} cannot spell ${Math.round((100 * foreign) / words)}% of the words of "${corpus!.name}". Choose a model for its script, or a preset that learns its words from the corpus.`,
      );
    }
    this.pieces = [...pieces].filter((id) => !speller.placeholders.includes(id));
  }

  tokensOf(text: string): Token[] {
    return this.habits.tokenised ? untokenised(text) : scan(text);
  }

  sourceOf(tokens: Token[], held: Token[] = []): Source {
    const whole = this.speller.read(tokens, held);
    return {
      whole,
      seen: this.#hidden.size > 0 ? this.speller.read(tokens, held, this.#hidden) : whole,
    };
  }

  /** Leaves out what is too long: cutting a sentence short would part it from its partner's content. */
  examplesOf(corpus: Corpus, maxLength: number): (Example & { text: string })[] {
    const examples = sentencesIn(corpus, 'train').flatMap(({ text, style, group }) => {
      const tokens = this.tokensOf(text);
      if (tokens.length === 0 || tokens.length > maxLength) return [];
      const ids = this.speller.read(tokens);
      return ids.length <= MAX_PIECES ? [{ text, style, group, ids }] : [];
    });
    return withEveryStyle(examples, corpus, maxLength);
  }

  save(): Omit<ModelState, 'optimiser'> {
    return {
      weights: { [PIECES]: { shape: [this.pieces.length], data: Float32Array.from(this.pieces) } },
      vocabulary: [...this.#hidden],
      counters: { ...this.habits },
    };
  }
}

function styleWordsOf(corpus: Corpus, share: number): Set<string> {
  if (share === 0) return new Set();
  const sentences = sentencesIn(corpus, 'train');
  const vocabulary = Vocabulary.fromTexts(
    sentences.map(({ text }) => text),
    50_000,
  );
  const idOf = vocabulary.numbering();
  const examples = sentences.map(({ text, style }) => ({ ids: tokenise(text).map(idOf), style }));
  const flags = findStyleWords(examples, {
    size: vocabulary.size,
    styleCount: corpus.styles.length,
    share,
  });
  return new Set(
    range(vocabulary.size).flatMap((id) => (flags[id] ? normalise(vocabulary.spell(id)!) : [])),
  );
}
