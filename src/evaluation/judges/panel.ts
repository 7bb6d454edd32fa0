/** The outside opinions on a rewrite: a judge, a language model and pretrained word vectors. */
import {
  measureAccuracy,
  measureMean,
  type Estimate,
  type Measured,
} from '../../math/intervals.ts';
import { cosine } from '../../math/matrix.ts';
import type { EvaluationOptions, RewriteReport } from '../report.ts';
import { isSameText, wordOverlap } from '../../text/scoring-tokens.ts';
import {
  measurePerplexity,
  rewriteCounts,
  type Surprise,
  type TextReading,
} from '../text-scores.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { trainJudge, type Judge } from './style-judge.ts';
import { trainLanguageModel, type LanguageModel } from './language-model.ts';
import type { Resources } from '../../models/model.ts';
import type { Watch } from '../../support/progress.ts';
import { rowOf } from '../../support/vectors.ts';
import { poolWordVectors } from '../pooled-words.ts';
import type { Task } from '../rewrite-tasks.ts';

/** Neither depends on a run, so each is trained once for a corpus. */
const judges = new WeakMap<Corpus, Judge>();
const languageModels = new WeakMap<Corpus, LanguageModel>();

export class Panel {
  readonly #options: EvaluationOptions;
  readonly #verdicts = new Map<string, number>();
  readonly #surprises = new Map<string, Surprise>();
  readonly #pooled = new Map<string, Float32Array>();

  constructor(options: EvaluationOptions) {
    this.#options = options;
  }

  /** Every text must be read before it is asked about. */
  async read(all: string[], corpus: Corpus, resources: Resources, watch: Watch): Promise<void> {
    const { judge, fluency, wordVectors } = this.#options;
    const texts = [...new Set(all)];
    if (judge) {
      if (!judges.has(corpus)) judges.set(corpus, await trainJudge(corpus, resources, watch));
      const styles = await judges.get(corpus)!(texts, watch);
      texts.forEach((text, i) => this.#verdicts.set(text, styles[i]));
    }
    if (fluency) {
      const model =
        languageModels.get(corpus) ?? (await trainLanguageModel(corpus, resources, watch));
      languageModels.set(corpus, model);
      (await model(texts, watch)).forEach((own, i) => this.#surprises.set(texts[i], own));
    }
    if (!wordVectors) return;
    const pooled = await poolWordVectors(texts, 'min-mean-max', wordVectors, resources, watch);
    texts.forEach((text, i) => this.#pooled.set(text, rowOf(pooled, i)));
  }

  mark({ source, to, references }: Task, rewrite: string): TextReading {
    const { judge, wordVectors } = this.#options;
    return {
      bleu: references.length > 0 ? rewriteCounts({ source, rewrite, references }) : null,
      wordOverlap: wordOverlap(source, rewrite),
      unchanged: isSameText(source, rewrite),
      judgedAsTarget: judge ? this.#verdicts.get(rewrite) === to : null,
      contentPreservation: wordVectors ? this.#likeness(source, rewrite) : null,
      surprise: this.#surprises.get(rewrite) ?? null,
    };
  }

  perplexityOf(texts: string[]): Measured | null {
    return measurePerplexity(texts.flatMap((text) => this.#surprises.get(text) ?? []));
  }

  judgeAccuracy(tasks: Task[]): Estimate | null {
    if (!this.#options.judge) return null;
    return measureAccuracy(
      Int32Array.from(tasks, ({ source }) => this.#verdicts.get(source)!),
      Int32Array.from(tasks, ({ from }) => from),
    );
  }

  /** The sources are in random order, so the one half the list away is an unrelated sentence. */
  preservationFloor(sources: string[]): RewriteReport['wordVectors'] {
    const name = this.#options.wordVectors;
    if (!name) return null;
    const { length } = sources;
    const likenesses = sources.map((source, i) =>
      this.#likeness(source, sources[(i + (length >> 1)) % length]),
    );
    return { name, floor: measureMean(likenesses, -1, 1) };
  }

  #likeness(a: string, b: string): number {
    return cosine(this.#pooled.get(a)!, this.#pooled.get(b)!);
  }
}
