/** Rewrites the held-out sentences, and scores the model beside copying and the human references. */
import type { Corpus } from '../corpus/corpus.ts';
import { bleuCounts } from '../math/bleu.ts';
import { measureGain } from '../math/intervals.ts';
import { methodOf } from '../methods/index.ts';
import { loadWordVectors } from '../models/load-word-vectors.ts';
import { groupBy } from '../support/arrays.ts';
import { reportProgress, type Watch } from '../support/progress.ts';
import { bleuTokens } from '../text/bleu-tokens.ts';
import { slipsOf } from '../text/meaning.ts';
import { resamplesOf } from './comparison.ts';
import { textsOf } from './encodings.ts';
import { measureFollowing } from './following.ts';
import { Panel } from './judges/panel.ts';
import { MOST_DIRECTIONS, MOST_TABLES } from './report-rows.ts';
import type { EvaluationOptions, Resamples, RewriteReport, RewriteScores } from './report.ts';
import {
  givenRewrites,
  rebuildAll,
  rewriteAll,
  sourcesOf,
  tasksOf,
  type Task,
} from './rewrite-tasks.ts';
import { chooseGroups, realSentences } from './sample.ts';
import type { Subject } from './subject.ts';
import {
  byMeasure,
  conventionsOf,
  measureText,
  readText,
  resampleTexts,
  scoreSentence,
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

export async function scoreRewriting(
  run: Subject,
  corpus: Corpus,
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
  const { outputs, split } = options;
  const rewrites = outputs
    ? givenRewrites(corpus, tasks, options)
    : await rewriteAll(run, corpus, tasks, { target, beam }, watch);
  const rebuilt = options.rebuild && !outputs ? await rebuildAll(run, tasks, beam, watch) : null;
  const following =
    options.following && !outputs
      ? await measureFollowing(run.model, corpus, tasks, { split, beam }, watch)
      : null;

  const sources = sourcesOf(tasks);
  const real = realSentences(chooseGroups(corpus, split, options.limit));
  const firstReferences = tasks.flatMap(({ references }) => references.slice(0, 1));
  const texts = [sources, rewrites, rebuilt ?? [], firstReferences, textsOf(real)].flat();
  const panel = new Panel(options);
  await panel.read(texts, corpus, run.resources, watch);

  await reportProgress(watch, 'Scoring the rewrites');
  const conventions = conventionsOf(textsOf(corpus.sentences));
  const { tokeniser, isName } = conventions;
  const mark = (task: Task, text: string): TextReading => ({
    ...readText(task, text, conventions),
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
  const namesOf = ({ from, to }: Task): { from: string; to: string } => ({
    from: styles[from],
    to: styles[to],
  });
  const overall = summarise(attempts);
  const directions = grouped(attempts, ({ from, to }) => from * styles.length + to).map((own) => ({
    own,
    ...summarise(own),
  }));

  const report: RewriteReport = {
    kind: outputs ? 'given' : run.model.generator ? 'generated' : 'retrieved',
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
    targets: (directions.length > MOST_DIRECTIONS ? grouped(attempts, ({ to }) => to) : []).map(
      (own) => ({
        to: styles[own[0].task.to],
        ...summarise(own).scores,
      }),
    ),
    following,
    rewrites: inCorpusOrder(attempts, corpus).map(({ task, rewrite, model }) => ({
      ...namesOf(task),
      source: task.source,
      rewrite,
      references: task.references,
      scores: scoreSentence(model),
      slips: slipsOf(task.source, rewrite, isName).map(({ word }) => word),
    })),
  };
  const compared = directions.length > MOST_TABLES ? [] : directions;
  return {
    report,
    resamples: [
      overall.resample(null),
      ...compared.map(({ own, resample }) => resample(namesOf(own[0].task))),
    ],
  };
}

function grouped(attempts: Attempt[], rank: (task: Task) => number): Attempt[][] {
  return [...groupBy(attempts, ({ task }) => rank(task))]
    .sort(([a], [b]) => a - b)
    .map(([, own]) => own);
}

function inCorpusOrder(attempts: Attempt[], { sentences }: Corpus): Attempt[] {
  const bySentence = new Map(attempts.map((attempt) => [attempt.task.sentence, attempt]));
  return sentences.flatMap((sentence) => bySentence.get(sentence) ?? []);
}

function summarise(attempts: Attempt[]): {
  scores: RewriteScores;
  resample: (direction: Resamples['direction']) => Resamples;
} {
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
    resample: (direction) =>
      resamplesOf(
        { of: 'rewrites', direction },
        tasks.map(({ source, to, references }) => [source, to, references]),
        own,
      ),
  };
}
