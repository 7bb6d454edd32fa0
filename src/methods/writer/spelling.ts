/** Between a person's text and T5's pieces, both ways, so that nothing is lost that T5 cannot spell. */
import type { Unit } from '../../models/explanation.ts';
import type { Tokeniser } from '../../models/pretrained/tokeniser.ts';
import { END } from '../../models/pretrained/t5/network.ts';
import { range } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import { scan, textOf, type Token } from '../../text/tokenise.ts';
import type { Ids } from '../../text/vocabulary.ts';

const SPACE = '▁';
/** T5's first sentinel stands for hidden words, and these many others for what it cannot spell. */
const PLACEHOLDERS = 15;
const REMEMBERED_WORDS = 100_000;

export class Speller {
  readonly gap: number;
  readonly placeholders: Ids;
  readonly #tokeniser: Tokeniser;
  readonly #pieces = new Map<string, Ids>();

  constructor(tokeniser: Tokeniser, model: string) {
    this.#tokeniser = tokeniser;
    const sentinels = range(1 + PLACEHOLDERS).map((n) =>
      tokeniser.spellings.indexOf(`<extra_id_${n}>`),
    );
    if (sentinels.includes(-1))
      throw new InputError(`The tokeniser of ${model} lacks T5's sentinels.`);
    [this.gap, ...this.placeholders] = sentinels;
  }

  /** Whether a word or mark comes back as it was. `<` might begin a special piece, so it never does. */
  canSpell(surface: string): boolean {
    return surface !== '<' && this.#spell(this.piecesOf(surface), []) === surface;
  }

  piecesOf(word: string): Ids {
    if (!this.#pieces.has(word)) {
      if (this.#pieces.size >= REMEMBERED_WORDS) this.#pieces.clear();
      this.#pieces.set(word, this.#tokeniser.pieces(word));
    }
    return this.#pieces.get(word)!;
  }

  /**
   * The pieces of a sentence, with END. What cannot be spelt, or is in `held` already, becomes the
   * placeholder of its place in `held`, which grows. A run of `hidden` words becomes one gap.
   */
  read(tokens: readonly Token[], held: Token[] = [], hidden?: ReadonlySet<string>): Ids {
    const ids: number[] = [];
    let word = '';
    let glued = false;
    const flush = (): void => {
      if (word) ids.push(...(glued ? this.#gluedPiecesOf(word) : this.piecesOf(word)));
      word = '';
    };
    for (const token of this.#withRunsJoined(tokens)) {
      const special = hidden?.has(token.word) ? this.gap : this.#placeholderOf(token, held);
      if (token.spaceBefore || special !== undefined) flush();
      if (special === undefined) {
        if (word === '') glued = !token.spaceBefore && ids.length > 0;
        word += token.surface;
      } else if (special !== this.gap || ids.at(-1) !== special) ids.push(special);
    }
    flush();
    return [...ids, END];
  }

  /** What to hold of a sentence that is to be rewritten. A word is held once for each spacing. */
  heldOf(tokens: readonly Token[]): Token[] {
    const foreign = this.#withRunsJoined(tokens).filter(({ surface }) => !this.canSpell(surface));
    return foreign.filter((token, i) => placeOf(token, foreign) === i);
  }

  isPiece(id: number): boolean {
    return id in this.#tokeniser.spellings;
  }

  write(ids: Ids, held: readonly Token[]): string {
    return this.#spell(ids, held).replace(/ +/g, ' ');
  }

  /** One piece as it is shown. A space that is a piece by itself stays visible. */
  unitOf(id: number, held: readonly Token[]): Unit {
    const token = held[this.placeholders.indexOf(id)];
    if (token) return { text: token.surface, spaceBefore: token.spaceBefore };
    const spelling = this.#tokeniser.spellings[id];
    return { text: spelling.replace(SPACE, '') || '␣', spaceBefore: spelling.startsWith(SPACE) };
  }

  /** With no space before it. A stop is put there and taken off, as the tokeniser starts all text with a space. */
  #gluedPiecesOf(word: string): Ids {
    const [stop, both] = [this.piecesOf('.'), this.piecesOf(`.${word}`)];
    if (stop.every((id, i) => id === both[i])) return both.slice(stop.length);
    return this.piecesOf(word).filter((id) => this.#tokeniser.spellings[id] !== SPACE);
  }

  #spell(ids: Ids, held: readonly Token[]): string {
    let text = '';
    for (const id of ids) {
      const token = held[this.placeholders.indexOf(id)];
      if (token) {
        // It may have lost the bracket or quote that it clung to.
        const touches = /^\p{sc=Latin}{2}$/u.test(text.slice(-1) + token.surface[0]);
        // T5 has seen a space before most sentinels, but a symbol knows its own spacing.
        if (!/^\p{L}/u.test(token.surface)) text = text.trimEnd();
        text += (token.spaceBefore || touches ? ' ' : '') + token.surface;
      } else text += this.#tokeniser.spellings[id].replaceAll(SPACE, ' ');
    }
    return text.trim();
  }

  #placeholderOf(token: Token, held: Token[]): number | undefined {
    const foreign = !this.canSpell(token.surface);
    let place = foreign ? placeOf(token, held) : -1;
    // In training, a word is the same word however its partner spaces it.
    if (place < 0 && /\p{L}/u.test(token.surface)) {
      place = held.findIndex(({ surface }) => surface === token.surface);
    }
    if (place < 0 && foreign) place = held.push(token) - 1;
    return place < 0 ? undefined : this.placeholders[place % PLACEHOLDERS];
  }

  /** A phrase in another script, or a row of emoji, takes one placeholder. */
  #withRunsJoined(tokens: readonly Token[]): Token[] {
    const joined: Token[] = [];
    let inRun = false;
    for (const [i, each] of tokens.entries()) {
      // A sentence's first word needs a space wherever else it is written.
      const token = i === 0 ? { ...each, spaceBefore: true } : each;
      const foreign = !this.canSpell(token.surface);
      if (foreign && inRun) {
        const last = joined.pop()!;
        joined.push({ ...last, surface: last.surface + textOf([token]) });
      } else joined.push(token);
      inRun = foreign;
    }
    return joined;
  }
}

/** The same thing may stand twice with different spacing, as in "<b>bold</b>". */
function placeOf({ surface, spaceBefore }: Token, among: readonly Token[]): number {
  return among.findIndex((other) => other.surface === surface && other.spaceBefore === spaceBefore);
}

/** A sentence of a tokenised corpus, spaced as T5 knows text and as a person writes it. */
export function untokenised(text: string): Token[] {
  return scan(
    text
      .replace(/`` ?| ?''/g, '"')
      .replace(/ (?=[,.;:!?%)\]]+(?: |"|$)|n't\b|['’](?:s|d|m|re|ve|ll)\b)/gi, '')
      .replace(/(?<=(?:^| )[([$]) /g, ''),
  );
}
