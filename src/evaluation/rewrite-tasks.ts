/** Has a run rewrite many sentences, each into a style of its own. */
import { textsOf } from './encodings.ts';
import type { EvaluationOptions } from './report.ts';
import { sentencesIn, type Corpus, type Sentence } from '../corpus/corpus.ts';
import type { Generator, Model } from '../models/model.ts';
import { chunked, groupBy, range } from '../support/arrays.ts';
import { reportProgress, type Watch } from '../support/progress.ts';
import { Random } from '../support/random.ts';
import { meanRow, rowOf, selectRows, stackRows, type Vectors } from '../support/vectors.ts';
import { InputError } from '../support/errors.ts';
import { counted, figure, listed } from '../support/wording.ts';
import { chooseGroups } from './sample.ts';
import type { Subject } from './subject.ts';

/** The paper's k. */
const SENTENCES_A_TARGET = 10;
/** Training sentences of each style that those are drawn from. */
const POOL_SIZE = 500;
const SENTENCES_AT_ONCE = 400;

export interface Task {
  source: string;
  from: number;
  to: number;
  references: string[];
  /** Tasks from one group of sentences share it, and are resampled together. */
  group: number;
  sentence: Sentence;
}

/** Each sentence goes into one other style, in turn; one that it has references in, if it has any. */
export function tasksOf(corpus: Corpus, options: EvaluationOptions): Task[] {
  const { styles } = corpus;
  const [from, to] = [options.from, options.to].map((name) => styleNamed(name, styles));
  if (from !== null && from === to) {
    throw new InputError(`"${styles[from]}" is both the style to rewrite from and to.`);
  }
  const isSource = ({ style, reference }: Sentence): boolean =>
    !reference && style !== to && style === (from ?? style);
  const groups = chooseGroups(
    corpus,
    options.split,
    options.limit,
    (from ?? to) === null ? undefined : (group) => group.filter(isSource).length,
  );
  const tasks = groups.flatMap((group, turn) => {
    const byStyle = groupBy(group, ({ style }) => style);
    return group.filter(isSource).map((sentence): Task => {
      const { text, style } = sentence;
      const others = range(styles.length).filter((other) => other !== style);
      const referenced = others.filter((other) => byStyle.has(other));
      const targets = referenced.length > 0 ? referenced : others;
      const target = to ?? targets[turn % targets.length];
      const references = textsOf(byStyle.get(target) ?? []);
      return { source: text, from: style, to: target, references, group: turn, sentence };
    });
  });
  if (tasks.length > 0) return tasks;
  const which = from === null ? '' : ` of the style "${styles[from]}"`;
  throw new InputError(`The ${options.split} split has no sentence${which} to rewrite.`);
}

/** Another system's rewrite for each task, from its line for each sentence of the `from` style. */
export function givenRewrites(
  corpus: Corpus,
  tasks: Task[],
  { outputs, from, to, split }: EvaluationOptions,
): string[] {
  if (from === null || (to === null && corpus.styles.length > 2)) {
    throw new InputError(
      `Outputs need the style that they were rewritten ${from === null ? 'from' : 'to'}.`,
    );
  }
  const all = sentencesIn(corpus, split).filter(({ style }) => style === tasks[0].from);
  const sources = all.filter(({ reference }) => !reference);
  // A dump of the corpus lists references too, so a system may have rewritten those as well.
  const rewritten = [sources, all].find(({ length }) => length === outputs!.length);
  if (!rewritten) {
    const blank = outputs!.filter((line) => line.trim() === '').length;
    throw new InputError(
      `The outputs have ${counted(outputs!.length, 'line')}${blank > 0 ? ` (${figure(blank)} blank)` : ''}, but the ${split} split has ${counted(sources.length, 'sentence')} ` +
        `of the style "${from}". They need a line for each, in the corpus's order.`,
    );
  }
  const lines = new Map(rewritten.map((sentence, line) => [sentence, outputs![line]]));
  return tasks.map(({ sentence }) => lines.get(sentence)!);
}

function styleNamed(name: string | null, styles: string[]): number | null {
  if (name === null) return null;
  if (styles.includes(name)) return styles.indexOf(name);
  throw new InputError(
    `There is no style "${name}". This run's styles are: ${listed(styles, 20)}.`,
  );
}

export const sourcesOf = (tasks: Task[]): string[] => tasks.map(({ source }) => source);

export async function rewriteAll(
  run: Subject,
  corpus: Corpus,
  tasks: Task[],
  { target, beam }: { target: EvaluationOptions['target']; beam: number },
  watch: Watch,
): Promise<string[]> {
  const { generator } = run.model;
  const wanted = tasks.map(({ to }) => to);
  if (!generator) return run.retrieve(sourcesOf(tasks), wanted, watch);
  const styles =
    target === 'sample'
      ? await sampledTargets(run.model, corpus, wanted)
      : selectRows(await generator.styleVectors(), wanted);
  return decodeAll(generator, tasks, styles, { beam, task: 'Rewriting' }, watch);
}

/** Each source in its own style. Null for a method that cannot write. */
export async function rebuildAll(
  { model }: Subject,
  tasks: Task[],
  beam: number,
  watch: Watch,
): Promise<string[] | null> {
  const { generator } = model;
  if (!generator) return null;
  const { style } = await model.encode(sourcesOf(tasks), watch);
  const own = tasks.map(({ from }) => from);
  const styles = style ?? selectRows(await generator.styleVectors(), own);
  return decodeAll(generator, tasks, styles, { beam, task: 'Rebuilding' }, watch);
}

/** For each wanted style, the mean style vector of a new draw of its training sentences. */
async function sampledTargets(model: Model, corpus: Corpus, wanted: number[]): Promise<Vectors> {
  const random = new Random(0, 'target styles');
  const pools = new Map<number, Vectors>();
  for (const [style, sentences] of groupBy(sentencesIn(corpus, 'train'), (own) => own.style)) {
    const encoded = await model.encode(textsOf(random.sample(sentences, POOL_SIZE)));
    pools.set(style, encoded.style!);
  }
  const targets = wanted.map((to) => {
    const pool = pools.get(to)!;
    return meanRow(selectRows(pool, random.sample(range(pool.rows), SENTENCES_A_TARGET)));
  });
  return stackRows(targets, targets[0].length);
}

export async function decodeAll(
  generator: Generator,
  tasks: Task[],
  styles: Vectors,
  { beam, task }: { beam: number; task: string },
  watch: Watch,
): Promise<string[]> {
  const texts = new Array<string>(tasks.length);
  // Writing is the slow part, so a sentence that comes again for the same style is written once.
  const alike = groupBy(range(tasks.length), (row) => `${rowOf(styles, row)} ${tasks[row].source}`);
  const shortestFirst = [...alike.values()].sort(
    ([a], [b]) => tasks[a].source.length - tasks[b].source.length,
  );
  let done = 0;
  for (const some of chunked(shortestFirst, SENTENCES_AT_ONCE)) {
    await reportProgress(watch, task, done, alike.size);
    const rows = some.map(([row]) => row);
    const sources = rows.map((row) => tasks[row].source);
    const written = await generator.decode(sources, selectRows(styles, rows), beam);
    some.forEach((same, i) => same.forEach((row) => (texts[row] = written[i])));
    done += some.length;
  }
  return texts;
}
