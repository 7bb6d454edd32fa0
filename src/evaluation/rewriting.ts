/** Rewrites the held-out sentences, and scores the model beside copying and the human references. */
import type { Corpus } from '../corpus/corpus.ts';
import { bleuCounts } from '../math/bleu.ts';
import { measureGain } from '../math/intervals.ts';
import { methodOf } from '../methods/index.ts';
import { loadWordVectors } from '../models/load-word-vectors.ts';
import { groupBy } from '../support/arrays.ts';
import { reportProgress, type Watch } from '../support/progress.ts';
import { bleuTokeniserFor, bleuTokens } from '../text/bleu-tokens.ts';
import { resamplesOf } from './comparison.ts';
import { textsOf } from './encodings.ts';
import type { SampleSentence } from './frame.ts';
import { Panel } from './judges/panel.ts';
import type { EvaluationOptions, Resamples, RewriteReport, RewriteScores } from './report.ts';
import { rebuildAll, rewriteAll, sourcesOf, tasksOf, type Task } from './rewrite-tasks.ts';
import type { Subject } from './subject.ts';
import {
  byMeasure,
  measureText,
  readText,
  resampleTexts,
  summariseTexts,
  type TextReading,
} from './text-scores.ts';

const EXAMPLES_A_DIRECTION = 4;

/** A task, and how the model, copying and the first reference did at it. */
interface Attempt {
  task: Task;
  rewrite: string;
  model: TextReading;
  copying: TextReading;
  human: TextReading | null;
}

/** `real` holds held-out sentences of every style, to try the judge on. */
export async function scoreRewriting(
  run: Subject,
  corpus: Corpus,
  real: SampleSentence[],
  options: EvaluationOptions,
  watch: Watch,
): Promise<{ report: RewriteReport; resamples: Resamples[] }> {
  const { styles } = run;
  const tasks = tasksOf(corpus, options);
  const beam = options.beam ?? run.model.generator?.beam ?? 1;
  // A baseline has one vector a style, and none for a sentence.
  const target = methodOf(run.settings).hasStyleSpace ? options.target : 'style';
  // Asking for no word refuses a bad name or file before the slow part.
  if (options.wordVectors) await loadWordVectors(run.resources, options.wordVectors, [], watch);
  const rewrites = await rewriteAll(run, corpus, tasks, { target, beam }, watch);
  const rebuilt = options.rebuild ? await rebuildAll(run, tasks, beam, watch) : null;

  const sources = sourcesOf(tasks);
  const firstReferences = tasks.flatMap(({ references }) => references.slice(0, 1));
  const texts = [sources, rewrites, rebuilt ?? [], firstReferences, textsOf(real)].flat();
  const panel = new Panel(options);
  await panel.read(texts, corpus, run.resources, watch);

  await reportProgress(watch, 'Scoring the rewrites');
  const tokeniser = bleuTokeniserFor(textsOf(corpus.sentences));
  const mark = (task: Task, text: string): TextReading => ({
    ...readText(task, text, tokeniser),
    ...panel.mark(task, text),
  });
  const attempts = tasks.map((task, i): Attempt => {
    const [first, ...others] = task.references;
    return {
      task,
      rewrite: rewrites[i],
      model: mark(task, rewrites[i]),
      copying: mark(task, task.source),
      human: task.references.length > 0 ? mark({ ...task, references: others }, first) : null,
    };
  });
  const order = ({ from, to }: Task): number => from * styles.length + to;
  const namesOf = ({ from, to }: Task): { from: string; to: string } => ({
    from: styles[from],
    to: styles[to],
  });
  const overall = summarise(attempts, null);
  const directions = [...groupBy(attempts, ({ task }) => order(task)).values()]
    .sort(([a], [b]) => order(a.task) - order(b.task))
    .map((own) => ({ own, ...summarise(own, namesOf(own[0].task)) }));

  const report: RewriteReport = {
    kind: run.model.generator ? 'generated' : 'retrieved',
    target,
    beam,
    rebuild: rebuilt && {
      bleu: measureText(
        'bleu',
        sources.map((source, i) =>
          bleuCounts(bleuTokens(rebuilt[i], tokeniser), [bleuTokens(source, tokeniser)]),
        ),
      )!,
      perplexity: panel.perplexityOf(rebuilt),
    },
    overall: overall.scores,
    directions: directions.map(({ own, scores }) => ({ ...namesOf(own[0].task), ...scores })),
    judgeAccuracy: panel.judgeAccuracy(real),
    wordVectors: panel.preservationFloor(sources),
    examples: directions.flatMap(({ own }) =>
      own.slice(0, EXAMPLES_A_DIRECTION).map(({ task, rewrite }) => ({
        ...namesOf(task),
        source: task.source,
        rewrite,
        reference: task.references.at(0) ?? null,
      })),
    ),
    tokeniser,
    judge: panel.judge,
  };
  const compared = [overall, ...(directions.length <= 2 ? directions : [])];
  return { report, resamples: compared.map(({ resamples }) => resamples) };
}

function summarise(
  attempts: Attempt[],
  direction: Resamples['direction'],
): { scores: RewriteScores; resamples: Resamples } {
  const tasks = attempts.map(({ task }) => task);
  const groups = tasks.map(({ group }) => group);
  const [model, copying, human] = (['model', 'copying', 'human'] as const).map((writer) =>
    attempts.flatMap((attempt) => attempt[writer] ?? []),
  );
  const [own, copied] = [resampleTexts(model, groups), resampleTexts(copying, groups)];
  return {
    scores: {
      model: summariseTexts(model),
      copying: summariseTexts(copying),
      human: human.length > 0 ? summariseTexts(human) : null,
      gain: byMeasure((key) => (own[key] ? measureGain(own[key], copied[key]) : null)),
    },
    resamples: resamplesOf(
      { of: 'rewrites', direction },
      tasks.map(({ source, to, references }) => [source, to, references]),
      own,
    ),
  };
}
