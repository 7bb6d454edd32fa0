/** What the names of files, folders, columns and labels usually mean. */
import type { Split } from './corpus.ts';

const oneOf = (words: string): RegExp => new RegExp(`^(?:${words.split(/\s+/).join('|')})$`);

/** Marks of direction and of where a line may break, which come along when text is copied. */
export const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g;

/** Two spellings with one key name the same thing: "Formal", " formal " and "FORMAL." do. */
export function keyOf(name: string): string {
  const folded = name
    .replace(INVISIBLE, '')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim();
  return folded.replace(/(?<=\p{L})\.$/u, '');
}

/** "pairID_2" has the words "pair", "id" and "2". */
export function wordsOf(name: string): string[] {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  return keyOf(spaced).match(/[\p{L}\p{M}]+|\d+/gu) ?? [];
}

const SPLIT_WORDS: [Split, RegExp][] = [
  ['train', oneOf('train training trainset trn')],
  ['valid', oneOf('valid validation val dev devel development devset tune tuning')],
  ['test', oneOf('test testing testset tst heldout holdout eval')],
];

export function splitNamed(word: string): Split | null {
  const key = keyOf(word).replace(/\d+$/, '');
  return SPLIT_WORDS.find(([, words]) => words.test(key))?.[0] ?? null;
}

/** Sides of a pair, whatever their styles. */
export const SIDE = oneOf('source src target tgt trg input output before after');

/** Styles that usually come in unrelated lists. */
export const OPPOSED_STYLE = oneOf('pos neg positive negative paper news spam ham male female 0 1');

/** Styles that imply a rewriting, and so usually come in pairs. */
export const REWRITTEN_STYLE = oneOf('original orig complex simplified biased detoxified');

export const STYLE = oneOf(`formal informal casual polite impolite rude original orig modern early
  archaic old plain complex comp simple simp simplified normal biased neutral unbiased toxic nontoxic
  detoxified offensive pos neg positive negative humorous romantic factual expert layman`);

/** Goes with the style after it: "very positive", "non-toxic". */
export const STYLE_MODIFIER = oneOf(
  'very non not semi early late middle somewhat slightly less more',
);

/** The style that a corpus is usually rewritten from, which comes first in its list. */
export const FIRST_STYLE = oneOf(
  'source src input before original orig early biased complex toxic',
);

/** What a program wrote, which references are there to judge. */
export const SYSTEM = oneOf(
  'outputs? out hyp hypothes[ie]s preds? predictions? sys system baseline generated',
);

export const REFERENCE = oneOf('refs? references?');

/** Another column's sentences, said again. */
export const REWRITE = oneOf('rewrites? rewritten paraphrases? translations? versions?');

export const TEXT = oneOf(`texts? sentences? sent string content body review tweet utterance line
  message headline quote phrase document passage`);

/** In order of preference. */
export const LABELS = [
  oneOf('styles?'),
  oneOf('labels?'),
  oneOf('class sentiment polarity formality register tone'),
  oneOf('category target y'),
  oneOf('author speaker writer'),
  oneOf('stars? rating'),
];

export const GROUP = oneOf('group pair cluster');
export const SPLIT_COLUMN = oneOf('split set subset partition');
export const ID = oneOf('ids? idx index uid uuid guid key no nr num number row unnamed');

/** Columns about a sentence, which never hold one. */
export const ABOUT = oneOf(`ids? idx index uid uuid guid urls? link licen[cs]e attribution credits?
  citation copyright contributors? editors? publisher reviewer provenance authors? annotators? worker translator user username speaker name date time
  timestamp created updated tags? deps? lemmas? keywords? notes? remarks? scores? confidence similarity metadata meta
  file filename path domain topic genre category lang language status`);

/** Of those, the ones that do if their cells are long: "plain language", "annotator 2". */
export const VOICE = oneOf('user language annotator worker translator');

/** Columns that hold the sentences only when nothing better does. */
export const ASIDE = oneOf(`title comments? summary description context explanation reason prompt
  instruction system book chapter play origin extra`);

/** Words of short sentences, which the names of columns do not have. */
export const CHATTER = oneOf(`i you we he she it me my your is am are was do the this that what how
  hello hi hey yo thanks thank thx yes yeah yep nope ok okay please sorry bye goodbye welcome lol`);

const HEADING_FILLER = oneOf('english quality a b \\d+');

const COLUMN_WORDS = [SIDE, STYLE, REFERENCE, REWRITE, TEXT, GROUP, SPLIT_COLUMN, ID, ABOUT, ASIDE];

export const isColumnWord = (word: string): boolean =>
  [HEADING_FILLER, ...COLUMN_WORDS, ...LABELS].some((kind) => kind.test(word));

export const has = (name: string, kind: RegExp): boolean =>
  wordsOf(name).some((word) => kind.test(word));

/** A name's last word says what it is: "source_id" is an id, "id_text" a text. */
export const endsIn = (name: string, kind: RegExp): boolean =>
  kind.test(wordsOf(name).findLast((word) => !/^\d/.test(word)) ?? '');

const EXTENSIONS =
  /(\.(txt|text|md|csv|tsv|tab|psv|jsonl?|ndjson|xlsx|parquet|tmx|xml|zip|tar|tgz|gz|tok|nltktok|raw))+$/i;

export const withoutExtension = (name: string): string => name.replace(EXTENSIONS, '') || name;

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The keys of cells that stand for no value. */
export const MISSING = /^(|nan|n\/a|#n\/a|null|#[a-z/0]+[!?])$/;

/** "part 2" before "part 10", and the same in every locale. */
export const inNaturalOrder = new Intl.Collator('en', { numeric: true }).compare;

const CLUTTER = /(^|\/)(\.[^/]*|__MACOSX|~\$[^/]*|Thumbs\.db|Icon\r|_SUCCESS|desktop\.ini)(\/|$)/i;

/** What an operating system or an editor leaves among a user's files. */
export const isClutter = (path: string): boolean => CLUTTER.test(path.replace(/^(\.+\/)+/, ''));
