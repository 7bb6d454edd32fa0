/** Rewrites the held-out sentences, and scores the model beside copying and the human references. */
import { measureBleu } from '../math/bleu.ts';
import { loadWordVectors } from '../models/load-word-vectors.ts';
import type { EvaluationOptions, RewriteReport, RewriteScores } from './report.ts';
import type { Subject } from './subject.ts';
import { rewriteCounts, summariseTexts, type TextReading } from './text-scores.ts';
import type { Corpus, Sentence } from '../corpus/corpus.ts';
import { methodOf } from '../methods/index.ts';
import { groupBy, range } from '../support/arrays.ts';
import type { Watch } from '../support/progress.ts';
import { Panel } from './judges/panel.ts';
import { rebuildAll, rewriteAll, sourcesOf, type Task } from './rewrite-tasks.ts';

const EXAMPLES_A_DIRECTION = 4;

export async function scoreRewriting(
  run: Subject,
  corpus: Corpus,
  groups: Sentence[][],
  options: EvaluationOptions,
  watch: Watch,
): Promise<RewriteReport> {
  const { styles } = run;
  const tasks = tasksOf(groups, styles.length);
  const beam = options.beam ?? run.model.generator?.beam ?? 1;
  // A baseline has one vector a style, and none for a sentence.
  const target = methodOf(run.settings).hasStyleSpace ? options.target : 'style';
  // Asking for no word refuses a bad name or file before the slow part.
  if (options.wordVectors) await loadWordVectors(run.resources, options.wordVectors, [], watch);
  const rewrites = await rewriteAll(run, corpus, tasks, { target, beam }, watch);
  const rebuilt = await rebuildAll(run, tasks, beam, watch);

  const sources = sourcesOf(tasks);
  const firstReferences = tasks.flatMap(({ references }) => references.slice(0, 1));
  const texts = [...sources, ...rewrites, ...(rebuilt ?? []), ...firstReferences];
  const panel = new Panel(options);
  await panel.read(texts, corpus, run.resources, watch);
  const readings = tasks.map((task, i) => {
    const [first, ...others] = task.references;
    return {
      task,
      rewrite: rewrites[i],
      model: panel.mark(task, rewrites[i]),
      copying: panel.mark(task, task.source),
      human: task.references.length > 0 ? panel.mark({ ...task, references: others }, first) : null,
    };
  });
  const order = ({ from, to }: Task): number => from * styles.length + to;
  const directions = [...groupBy(readings, ({ task }) => order(task)).values()].sort(
    ([a], [b]) => order(a.task) - order(b.task),
  );
  const namesOf = ({ from, to }: Task): { from: string; to: string } => ({
    from: styles[from],
    to: styles[to],
  });

  return {
    kind: run.model.generator ? 'generated' : 'retrieved',
    target,
    beam,
    rebuild: rebuilt && {
      bleu: measureBleu(
        sources.map((source, i) =>
          rewriteCounts({ source, rewrite: rebuilt[i], references: [source] }),
        ),
      ),
      perplexity: panel.perplexityOf(rebuilt),
    },
    overall: summarise(readings),
    directions: directions.map((own) => ({ ...namesOf(own[0].task), ...summarise(own) })),
    judgeAccuracy: panel.judgeAccuracy(tasks),
    wordVectors: panel.preservationFloor(sources),
    examples: directions.flatMap((own) =>
      own.slice(0, EXAMPLES_A_DIRECTION).map(({ task, rewrite }) => ({
        ...namesOf(task),
        source: task.source,
        rewrite,
        reference: task.references.at(0) ?? null,
      })),
    ),
  };
}

/** Each sentence goes into one other style, in turn; one that it has references in, if it has any. */
function tasksOf(groups: Sentence[][], styleCount: number): Task[] {
  return groups.flatMap((group, turn) =>
    group
      .filter(({ reference }) => !reference)
      .map(({ text, style }) => {
        const inStyle = (to: number): Sentence[] => group.filter((member) => member.style === to);
        const others = range(styleCount).filter((to) => to !== style);
        const referenced = others.filter((to) => inStyle(to).length > 0);
        const targets = referenced.length > 0 ? referenced : others;
        const to = targets[turn % targets.length];
        return { source: text, from: style, to, references: inStyle(to).map((own) => own.text) };
      }),
  );
}

function summarise(
  readings: { model: TextReading; copying: TextReading; human: TextReading | null }[],
): RewriteScores {
  const human = readings.flatMap((reading) => reading.human ?? []);
  return {
    model: summariseTexts(readings.map(({ model }) => model)),
    copying: summariseTexts(readings.map(({ copying }) => copying)),
    human: human.length > 0 ? summariseTexts(human) : null,
  };
}
