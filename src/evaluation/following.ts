/**
 * Whether a sentence's own style vector counts, or style is a switch. Each source is rewritten like
 * two sentences of the wanted style, and both rewrites are held against the first of them.
 */
import { sentencesIn, type Corpus } from '../corpus/corpus.ts';
import { measureGain, measureMean, measureShare, resampleMean } from '../math/intervals.ts';
import { centred, dot } from '../math/matrix.ts';
import type { Model } from '../models/model.ts';
import { groupBy, range, tally } from '../support/arrays.ts';
import type { Watch } from '../support/progress.ts';
import { Random } from '../support/random.ts';
import { rowOf, selectRows, type Vectors } from '../support/vectors.ts';
import { isSameText, scoringTokens } from '../text/scoring-tokens.ts';
import type { EvaluationOptions, Following } from './report.ts';
import { decodeAll, type Task } from './rewrite-tasks.ts';

const MOST_SOURCES = 500;
const FEWEST_SOURCES = 10;
/** Only a corpus's commonest words and marks count as style. The rest would be leaked content. */
const COMMON_WORDS = 150;
const SENTENCES_TO_COUNT = 20_000;

/** Null for a model that cannot take its style from a sentence. */
export async function measureFollowing(
  model: Model,
  corpus: Corpus,
  all: Task[],
  { split, beam }: { split: EvaluationOptions['split']; beam: number },
  watch: Watch,
): Promise<Following | null> {
  const random = new Random(0, 'following');
  const byStyle = groupBy(sentencesIn(corpus, split), ({ style }) => style);
  const some = all.filter(({ to }) => byStyle.has(to)).slice(0, MOST_SOURCES);
  const counts = tally(some.map(({ to }) => to));
  const tasks = some.filter(({ to }) => counts.get(to)! > 1);
  const { generator } = model;
  if (!generator || tasks.length < FEWEST_SOURCES) return null;
  // A reference is the surer test: its style words are ones that this source has a place for.
  const examples = tasks.map(
    ({ references, to }) => references.at(0) ?? random.pick(byStyle.get(to)!).text,
  );
  const { style } = await model.encode(examples, watch);
  if (!style) return null;
  const others = selectRows(style, equallyMarked(tasks, style, await generator.styleVectors()));
  const writing = { beam, task: 'Rewriting like an example' };
  const rewrites = await decodeAll(generator, tasks, style, writing, watch);
  const controls = await decodeAll(generator, tasks, others, writing, watch);

  const common = commonWords(corpus, random);
  const nearness = (text: string, row: number): number => {
    const copied = new Set(scoringTokens(tasks[row].source));
    const [written, wanted] = [text, examples[row]].map(
      (own) => new Set(scoringTokens(own).filter((word) => common.has(word) && !copied.has(word))),
    );
    const shared = [...written].filter((word) => wanted.has(word)).length;
    return shared === 0 ? 0 : (2 * shared) / (written.size + wanted.size);
  };
  const [own, other] = [rewrites.map(nearness), controls.map(nearness)];
  return {
    own: measureMean(own),
    other: measureMean(other),
    gain: measureGain(resampleMean(own), resampleMean(other)),
    differs: measureShare(rewrites.map((text, row) => Number(!isSameText(text, controls[row])))),
  };
}

/**
 * For each row, another with the same target whose example lies as far along that style's axis.
 * Against a random one, a style vector that only says how much would pass for saying how.
 */
function equallyMarked(tasks: Task[], examples: Vectors, styles: Vectors): number[] {
  const axes = centred(styles);
  const along = tasks.map(({ to }, row) => dot(rowOf(examples, row), rowOf(axes, to)));
  const others = range(tasks.length);
  for (const rows of groupBy(range(tasks.length), (row) => tasks[row].to).values()) {
    rows.sort((a, b) => along[a] - along[b]);
    rows.forEach((row, i) => (others[row] = rows[i ^ 1] ?? rows[i - 1]));
  }
  return others;
}

function commonWords(corpus: Corpus, random: Random): Set<string> {
  const sentences = random.sample(sentencesIn(corpus, 'train'), SENTENCES_TO_COUNT);
  const counts = [...tally(sentences.flatMap(({ text }) => scoringTokens(text)))];
  return new Set(
    counts
      .sort((a, b) => b[1] - a[1])
      .slice(0, COMMON_WORDS)
      .map(([word]) => word),
  );
}
