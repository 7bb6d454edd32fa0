/** Gives every sentence its split: the one that its file names, or one of our own. */
import { groupBy, range } from '../../support/arrays.ts';
import { SPLITS, type Sentence, type Split } from '../corpus.ts';
import type { Splitting } from '../corrections.ts';
import { fingerprint } from '../fingerprint.ts';
import type { Log, Remedy } from '../log.ts';
import { counted, listed } from '../../support/wording.ts';

/** Sentences that came together, under the name of one split or of none. */
export interface Part {
  split: Split | null;
  paths: Set<string>;
  sentences: Sentence[];
}

const HELD_OUT_SHARE = 0.1;
const MOST_HELD_OUT = 4000;
/** Named splits smaller than this have nothing to spare for another. */
const LEAST_TO_DIVIDE = 100;

const AS_NAMED: Remedy = { label: 'Keep the splits as named', corrections: { splitting: 'named' } };

/** For each sentence, the first sentence that it is tied to through groups and duplicates. */
function findTies(sentences: readonly Sentence[], prints: Float64Array): Int32Array {
  const leaders = Int32Array.from(sentences.keys());
  const leaderOf = (start: number): number => {
    let at = start;
    while (leaders[at] !== at) at = leaders[at] = leaders[leaders[at]];
    return at;
  };
  const tie = (firsts: Map<number, number>, key: number, index: number): void => {
    const first = firsts.get(key);
    if (first === undefined) return void firsts.set(key, index);
    const [a, b] = [leaderOf(first), leaderOf(index)];
    leaders[Math.max(a, b)] = Math.min(a, b);
  };
  const [byGroup, byText] = [new Map<number, number>(), new Map<number, number>()];
  for (const [index, { group }] of sentences.entries()) {
    if (group !== null) tie(byGroup, group, index);
    tie(byText, prints[index], index);
  }
  return leaders.map((_, index) => leaderOf(index));
}

/**
 * Moves a tenth of the sentences to each of `splits`, each style in proportion. What goes where
 * depends on the text alone, so the same corpus splits alike in any format and any order.
 */
function holdOut(sentences: readonly Sentence[], splits: readonly Split[]): void {
  const prints = Float64Array.from(sentences, ({ text }) => fingerprint(text));
  const leaders = findTies(sentences, prints);
  const [sizes, draws] = [new Int32Array(leaders.length), new Float64Array(leaders.length)];
  // A knot of tied sentences is drawn with others of its style, or with those that have several.
  const strata = Int32Array.from(sentences, ({ style }) => style);
  for (const [index, leader] of leaders.entries()) {
    sizes[leader]++;
    draws[leader] =
      (draws[leader] + (prints[index] % 2 ** 32) + Math.floor(prints[index] / 2 ** 21)) % 2 ** 32;
    if (sentences[index].style !== strata[leader]) strata[leader] = -1;
  }
  const share = Math.min(HELD_OUT_SHARE, MOST_HELD_OUT / sentences.length);
  const moves = new Map<number, Split>();
  const knots = range(leaders.length).filter((index) => leaders[index] === index);
  for (const stratum of groupBy(knots, (knot) => strata[knot]).values()) {
    const quota = Math.round(share * stratum.reduce((sum, knot) => sum + sizes[knot], 0));
    const room = splits.map(() => quota);
    for (const knot of stratum.toSorted((a, b) => draws[a] - draws[b])) {
      const roomiest = room.indexOf(Math.max(...room));
      if (sizes[knot] > room[roomiest]) continue;
      room[roomiest] -= sizes[knot];
      moves.set(knot, splits[roomiest]);
    }
  }
  for (const [index, leader] of leaders.entries())
    sentences[index].split = moves.get(leader) ?? 'train';
}

/** Sentences come in with the split that their part names, or `train`. */
export function settleSplits(parts: readonly Part[], splitting: Splitting, log: Log): void {
  const named = new Set(parts.map(({ split }) => split ?? 'train'));
  let training = parts.filter(({ split }) => (split ?? 'train') === 'train');
  const isOwn = splitting === 'own' || (splitting === 'auto' && named.size === 1);
  if (isOwn) {
    training = [...parts];
    if (splitting === 'auto' && !named.has('train')) {
      log.inform(`Everything is named "${[...named][0]}", so it was split afresh.`, AS_NAMED);
    }
  } else if (splitting === 'auto' && training.length === 0) {
    const size = ({ sentences }: Part): number => sentences.filter((s) => !s.reference).length;
    // The only test set stays one.
    const tests = parts.filter(({ split }) => split === 'test');
    const [largest] = parts
      .filter((part) => tests.length > 1 || part !== tests[0])
      .toSorted((a, b) => size(b) - size(a));
    if (size(largest) < LEAST_TO_DIVIDE) return;
    training = [largest];
    log.warn(
      `Nothing is named for training, so this is used for it: ${listed([...largest.paths])}.`,
      AS_NAMED,
    );
  }
  const sentences = training.flatMap((part) => part.sentences);
  for (const sentence of sentences) {
    sentence.split = 'train';
    // Only a held-out rewrite is there to be scored against.
    if (sentence.reference) delete sentence.reference;
  }
  const covered = new Set(
    parts.filter((part) => !training.includes(part)).map(({ split }) => split),
  );
  const missing = SPLITS.filter((split) => split !== 'train' && !covered.has(split));
  if (isOwn) return holdOut(sentences, missing);
  if (splitting === 'named' || missing.length === 0 || sentences.length < LEAST_TO_DIVIDE) return;
  holdOut(sentences, missing);
  const moved = counted(
    sentences.filter(({ split }) => split !== 'train').length,
    'training sentence',
  );
  log.inform(`No file is left for "${missing[0]}", so ${moved} were set aside for it.`, AS_NAMED);
}

/** Leaves out of training each sentence that is also held out, and its group with it. */
export function withoutOverlap(sentences: readonly Sentence[], log: Log): Sentence[] {
  const heldOut = new Set(
    sentences.filter(({ split }) => split !== 'train').map(({ text }) => fingerprint(text)),
  );
  const leaks = new Set(
    sentences.filter(({ split, text }) => split === 'train' && heldOut.has(fingerprint(text))),
  );
  const groups = new Set([...leaks].map(({ group }) => group ?? NaN));
  const kept = sentences.filter((s) => !leaks.has(s) && (s.group === null || !groups.has(s.group)));
  log.leaveOut(
    'training sentences that are also held out, with their groups',
    'train',
    sentences.length - kept.length,
  );
  return kept;
}
