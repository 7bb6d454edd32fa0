/**
 * What a change of style must leave alone: negation, names and numbers. The lists of words are
 * English, old and new; digits and capitals count in any language.
 */
import { isMark, scan, type Token } from './tokenise.ts';

export interface Slip {
  kind: 'negation' | 'name' | 'number' | 'added negation';
  /** As the source has it, or the rewrite for an added negation. */
  word: string;
}

const NEGATES = new RegExp(
  "^(?:no|not|never|ne'er|none|nothing|nobody|no-one|nowhere|nope|nay|n[ao]ught|cannot|.*n't|" +
    '(?:do|does|did|is|was|are|were|has|have|had|could|should|would|ca|wo|ai)nt)$',
);
/** "Neither came nor wrote" negates no more than "didn't come or write". */
const CARRIES_NEGATION_ON = /^(?:neither|nor)$/;
/** These may stand for a negation ("lest you fall"), but need not be kept. */
const IMPLIES_NEGATION = /^(?:lest|without|unless|except)$/;

const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen ' +
  'sixteen seventeen eighteen nineteen';
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';
const NUMBER_WORDS = new Map<string, number>([
  ...UNITS.split(' ').map((word, value) => [word, value] as const),
  ...TENS.split(' ').map((word, index) => [word, 20 + 10 * index] as const),
  ...Object.entries({ twain: 2, threescore: 60, fourscore: 80 }),
  ...Object.entries({ hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9 }),
]);

const OPENS_SENTENCE = /^(?:[.?!:…]+|["“‘'([]|``)$/u;
/** The full stop after one of these ends no sentence. */
const TITLE = /^(?:mrs?|ms|dr|prof|st)$/;

/** Whether a word that has a capital is a name. Null leaves it to the word's place. */
export type NameTest = (word: string) => boolean | null;

/**
 * A capital proves nothing on a sentence's first word, nor where a line of verse begins. So a word
 * is a name if, within sentences, these texts give it a capital more often than not.
 */
export function nameTestFor(texts: readonly string[]): NameTest {
  const leads = new Map<string, number>();
  // Who writes no capitals at all says nothing by leaving one out.
  for (const tokens of texts.filter((text) => /\p{Lu}/u.test(text)).map(scan)) {
    const names = namesIn(tokens);
    for (const token of tokens) {
      const [word] = stemsOf(token);
      const vote = Number(names.includes(token)) - Number(/^\p{Ll}/u.test(token.surface));
      leads.set(word, (leads.get(word) ?? 0) + vote);
    }
  }
  return (word) => (leads.get(word) ? leads.get(word)! > 0 : null);
}

/** For a warning, which should rather err than miss: a word that these texts lack counts as a name too. */
export function waryNameTestFor(texts: readonly string[]): NameTest {
  const isName = nameTestFor(texts);
  const known = new Set(texts.flatMap(scan).flatMap(stemsOf));
  return (word) => isName(word) ?? (known.size > 0 && !known.has(word) ? true : null);
}

/** Empty if the rewrite kept them all. */
export function slipsOf(source: string, rewrite: string, isName?: NameTest): Slip[] {
  const [before, after] = [scan(source), scan(rewrite)];
  const slips = (kind: Slip['kind'], tokens: Token[]): Slip[] =>
    [...new Set(tokens.map(({ surface }) => surface))].map((word) => ({ kind, word }));
  const stems = new Set(after.flatMap(stemsOf));
  const numbers = new Set(after.flatMap(numbersOf));
  const lostNames = namesIn(before, isName).filter((name) => !stems.has(stemsOf(name)[0]));
  const lostNumbers = before.filter(
    (token) => isNumber(token) && numbersOf(token).some((number) => !numbers.has(number)),
  );
  return [
    ...slips('negation', unmatchedNegations(before, after)),
    ...slips('added negation', unmatchedNegations(after, before)),
    ...slips('name', lostNames),
    ...slips('number', lostNumbers),
  ];
}

/** Whether a word negates, or carries a negation on. */
export function negates(word: string): boolean {
  return NEGATES.test(word) || CARRIES_NEGATION_ON.test(word);
}

/** For each token, whether it is a name or a number. */
export function namesAndNumbers(tokens: Token[]): boolean[] {
  const names = namesIn(tokens);
  return tokens.map((token) => names.includes(token) || isNumber(token));
}

// "One" is a pronoun as often as a number: "no one" may well become "no man".
const isNumber = (token: Token): boolean => token.word !== 'one' && numbersOf(token).length > 0;

/** The negations of `tokens` that `others` has too few to answer. */
function unmatchedNegations(tokens: Token[], others: Token[]): Token[] {
  const matching = (all: Token[], ...kinds: RegExp[]): Token[] =>
    all.filter(({ word }) => kinds.some((kind) => kind.test(word)));
  const plain = matching(tokens, NEGATES);
  const needed = plain.length > 0 ? plain : matching(tokens, CARRIES_NEGATION_ON).slice(0, 1);
  const answers = matching(others, NEGATES, CARRIES_NEGATION_ON, IMPLIES_NEGATION);
  const kindOf = ({ word }: Token): string => word.replace(/.*n[o']?t$/, 'not');
  const answered = new Set(answers.map(kindOf));
  const isRepeated = (token: Token): number => Number(answered.has(kindOf(token)));
  return needed.toSorted((a, b) => isRepeated(b) - isRepeated(a)).slice(answers.length);
}

function namesIn(tokens: Token[], isName?: NameTest): Token[] {
  const capitalised = ({ surface }: Token): boolean => /^\p{Lu}/u.test(surface);
  // In a headline or a shout, capitals mark nothing.
  const long = tokens.filter(({ word }) => word.length > 3 && !isMark(word));
  const shouted = long.length > 3 && long.every(capitalised);
  return tokens.filter((token, place) => {
    if (!capitalised(token) || /^(?:i|o|oh)(?:'|$)/.test(token.word)) return false;
    if (NEGATES.test(token.word) || NUMBER_WORDS.has(token.word)) return false;
    const titled = TITLE.test(tokens[place - 2]?.word ?? '');
    const opens = place === 0 || (OPENS_SENTENCE.test(tokens[place - 1].word) && !titled);
    return isName?.(stemsOf(token)[0]) ?? !(opens || shouted);
  });
}

/** "Maria's" and "Maria" are one name. */
function stemsOf({ word }: Token): string[] {
  return word.replace(/'(?:s|d|ll)$/, '').split('-');
}

/** In digits, so that "twenty-five" and "five and twenty" agree, as do "two" and "2". */
function numbersOf({ word }: Token): string[] {
  return word.split('-').flatMap((part) => {
    if (NUMBER_WORDS.has(part)) return [String(NUMBER_WORDS.get(part))];
    return part.replace(/,(?=\d{3})/g, '').match(/\p{N}+(?:[.,:]\p{N}+)*/gu) ?? [];
  });
}
