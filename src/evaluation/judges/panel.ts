/** The outside opinions on a rewrite: a judge, a language model and pretrained word vectors. */
import {
  measureAccuracy,
  measureMean,
  type Estimate,
  type Measured,
} from '../../math/intervals.ts';
import { cosine } from '../../math/matrix.ts';
import type { EvaluationOptions, JudgeChoice, RewriteReport } from '../report.ts';
import { measureText, type TextReading } from '../text-scores.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { chooseJudge, type ChosenJudge } from './style-judge.ts';
import { trainLanguageModel, type LanguageModel, type Surprise } from './language-model.ts';
import type { Resources } from '../../models/model.ts';
import type { Watch } from '../../support/progress.ts';
import { rowOf } from '../../support/vectors.ts';
import { poolWordVectors } from '../pooled-words.ts';
import type { Task } from '../rewrite-tasks.ts';

/** Neither depends on a run, so each is trained once for a corpus. */
const judges = new WeakMap<Corpus, ChosenJudge>();
const languageModels = new WeakMap<Corpus, LanguageModel>();

export class Panel {
  judge: JudgeChoice | null = null;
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
      if (!judges.has(corpus)) judges.set(corpus, await chooseJudge(corpus, resources, watch));
      const { choice, stylesOf } = judges.get(corpus)!;
      this.judge = choice;
      const styles = await stylesOf(texts, watch);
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

  mark(
    { source, to }: Task,
    rewrite: string,
  ): Pick<TextReading, 'transferStrength' | 'contentPreservation' | 'perplexity'> {
    const surprise = this.#surprises.get(rewrite);
    return {
      transferStrength: this.judge?.beatsChance
        ? [Number(this.#verdicts.get(rewrite) === to), 1]
        : null,
      contentPreservation: this.#options.wordVectors ? [this.#likeness(source, rewrite), 1] : null,
      perplexity: surprise ? [surprise.nats, surprise.tokens] : null,
    };
  }

  perplexityOf(texts: string[]): Measured | null {
    const surprises = texts.flatMap((text) => this.#surprises.get(text) ?? []);
    return measureText(
      'perplexity',
      surprises.map(({ nats, tokens }) => [nats, tokens]),
    );
  }

  judgeAccuracy(real: { text: string; style: number }[]): Estimate | null {
    if (!this.judge) return null;
    return measureAccuracy(
      Int32Array.from(real, ({ text }) => this.#verdicts.get(text)!),
      Int32Array.from(real, ({ style }) => style),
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
