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
import { loadWordVectors } from '../../models/load-word-vectors.ts';
import type { Resources } from '../../models/model.ts';
import type { Watch } from '../../support/progress.ts';
import { rowOf } from '../../support/vectors.ts';
import { poolWordVectors } from '../pooled-words.ts';
import type { Task } from '../rewrite-tasks.ts';

interface Panel {
  judge: Judge | null;
  languageModel: LanguageModel | null;
  wordVectors: string | null;
  resources: Resources;
  watch: Watch;
}

/** Neither depends on a run, so each is summoned once for a corpus. */
const judges = new WeakMap<Corpus, Judge>();
const languageModels = new WeakMap<Corpus, LanguageModel>();

export class Examiners {
  readonly #panel: Panel;
  readonly #verdicts = new Map<string, number>();
  readonly #surprises = new Map<string, Surprise>();
  readonly #pooled = new Map<string, Float32Array>();

  static async summon(
    corpus: Corpus,
    resources: Resources,
    { judge, fluency, wordVectors }: EvaluationOptions,
    watch: Watch,
  ): Promise<Examiners> {
    // Asking for no word refuses a bad name or file before anything is trained.
    if (wordVectors) await loadWordVectors(resources, wordVectors, [], watch);
    if (judge && !judges.has(corpus))
      judges.set(corpus, await trainJudge(corpus, resources, watch));
    if (fluency && !languageModels.has(corpus)) {
      languageModels.set(corpus, await trainLanguageModel(corpus, resources, watch));
    }
    return new Examiners({
      judge: judge ? judges.get(corpus)! : null,
      languageModel: fluency ? languageModels.get(corpus)! : null,
      wordVectors,
      resources,
      watch,
    });
  }

  private constructor(panel: Panel) {
    this.#panel = panel;
  }

  /** Every text must be read before it is asked about. */
  async read(all: (string | null)[]): Promise<void> {
    const { judge, languageModel, wordVectors, resources, watch } = this.#panel;
    const texts = [...new Set(all)].filter((text) => text !== null);
    (await judge?.(texts, watch))?.forEach((style, i) => this.#verdicts.set(texts[i], style));
    (await languageModel?.(texts, watch))?.forEach((own, i) => this.#surprises.set(texts[i], own));
    if (!wordVectors) return;
    const pooled = await poolWordVectors(texts, 'min-mean-max', wordVectors, resources, watch);
    texts.forEach((text, i) => this.#pooled.set(text, rowOf(pooled, i)));
  }

  mark({ source, to, references }: Task, rewrite: string): TextReading {
    const { judge, wordVectors } = this.#panel;
    return {
      bleu: references.length > 0 ? rewriteCounts({ source, rewrite, references }) : null,
      wordOverlap: wordOverlap(source, rewrite),
      unchanged: isSameText(source, rewrite),
      judgedAsTarget: judge && this.#verdicts.get(rewrite) === to,
      contentPreservation: wordVectors ? this.#likeness(source, rewrite) : null,
      surprise: this.#surprises.get(rewrite) ?? null,
    };
  }

  perplexityOf(texts: string[]): Measured | null {
    return measurePerplexity(texts.flatMap((text) => this.#surprises.get(text) ?? []));
  }

  judgeAccuracy(tasks: Task[]): Estimate | null {
    if (!this.#panel.judge) return null;
    return measureAccuracy(
      Int32Array.from(tasks, ({ source }) => this.#verdicts.get(source)!),
      Int32Array.from(tasks, ({ from }) => from),
    );
  }

  /** The sources are in random order, so the one half the list away is an unrelated sentence. */
  preservationFloor(sources: string[]): RewriteReport['wordVectors'] {
    const name = this.#panel.wordVectors;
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
