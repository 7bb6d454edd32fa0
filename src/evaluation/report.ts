/** The full scorecard of a run. `evaluate --json` prints it, so these names are a promise. */
import type { Estimate, Measured, Resampled } from '../math/intervals.ts';
import type { SettingChanges } from '../methods/settings.ts';
import type { BleuTokeniser } from '../text/bleu-tokens.ts';
import type { Probes, Scores, SpaceScores } from './frame.ts';

export interface EvaluationOptions {
  split: 'valid' | 'test';
  /** The most held-out sentences to score. A larger split is sampled, by whole groups. */
  limit: number;
  /** Also scores the spaces of the same model before training. */
  stepZero: boolean;
  /** Also scores the content space after closed-form erasure. */
  erasure: boolean;
  /** Also takes the description length, and probes what an attending generator sees. */
  extraProbes: boolean;
  /** Rewrites the held-out sentences and scores the result. The options below need it. */
  rewrites: boolean;
  /** Rewrites only the sentences of this style, or only into that one. Null for all. */
  from: string | null;
  to: string | null;
  /** Another system's rewrites, scored instead: one for each `from` sentence, in the corpus's order. */
  outputs: string[] | null;
  /** Also measures how far a rewrite follows an example sentence. */
  following: boolean;
  /** Also says each of them in its own style, which takes as long again. */
  rebuild: boolean;
  /** A whole style's vector, or the mean of ten of its sentences, drawn anew for each rewrite. */
  target: 'style' | 'sample';
  /** Null for the run's own setting. */
  beam: number | null;
  /** Trains a judge, for transfer strength. */
  judge: boolean;
  /** Trains a language model, for perplexity. */
  fluency: boolean;
  /** A word vector file or a hub encoder, for content preservation. */
  wordVectors: string | null;
}

export const DEFAULT_EVALUATION: EvaluationOptions = {
  split: 'valid',
  limit: 4000,
  stepZero: true,
  erasure: false,
  extraProbes: true,
  rewrites: true,
  from: null,
  to: null,
  outputs: null,
  following: false,
  rebuild: true,
  target: 'style',
  beam: null,
  judge: false,
  fluency: false,
  wordVectors: null,
};

/** One set of rewrites. A measure is null when it was not asked for or has no references. */
export interface TextScores {
  /** From 0 to 100. */
  bleu: Measured | null;
  /** Intersection over union with the words of the source. */
  wordOverlap: Measured;
  /** The share that are their source, word for word. */
  unchanged: Measured;
  /** The share that the judge gives the target style. */
  transferStrength: Measured | null;
  contentPreservation: Measured | null;
  perplexity: Measured | null;
  /** From 0 to 100, like `sari`. */
  chrF: Measured | null;
  sari: Measured | null;
  /** The share that are a reference, word for word. */
  exactMatch: Measured | null;
  /** The share that keep their source's negation, names and numbers. */
  meaningKept: Measured;
}

export interface RewriteScores {
  model: TextScores;
  /** Handing the source back. */
  copying: TextScores;
  /** The first reference; its BLEU is against the others, if any. Null without references. */
  human: TextScores | null;
  /** The model's score less copying's, by a paired bootstrap. Null under ten sentences. */
  gain: Record<keyof TextScores, Measured | null>;
}

export type JudgeName = 'gru' | 'n-grams';

export interface JudgeChoice {
  /** The one that did better on validation sentences. */
  name: JudgeName;
  /** Each one's accuracy there, as a mean over styles. */
  candidates: Record<JudgeName, Estimate>;
  /** Transfer strength is withheld unless it does. */
  beatsChance: boolean;
}

export interface RewriteExample {
  from: string;
  to: string;
  source: string;
  rewrite: string;
  reference: string | null;
}

export interface RewriteRow extends Omit<RewriteExample, 'reference'> {
  references: string[];
  /** This one sentence's. A share is 0 or 1. */
  scores: Record<keyof TextScores, number | null>;
  /** The negations, names and numbers that it lost, and the negations that it added. */
  slips: string[];
}

/** How many of an example sentence's style words a rewrite takes up, as an F1. */
export interface Following {
  /** When that sentence is the example. */
  own: Measured;
  /** When another of its style is, which is as strongly marked. */
  other: Measured;
  /** The first less the second: 0 where style is a switch or a dial. */
  gain: Measured;
  /** The share of sources that the two examples rewrite differently. */
  differs: Measured;
}

export interface RewriteReport {
  /** `given` for another system's. */
  kind: 'generated' | 'retrieved' | 'given';
  target: EvaluationOptions['target'];
  beam: number;
  /** Each sentence said in its own style, against itself. Null if it retrieves, or was not asked. */
  rebuild: { bleu: Measured; perplexity: Measured | null } | null;
  overall: RewriteScores;
  directions: (RewriteScores & { from: string; to: string })[];
  /** How often the judge is right about real held-out sentences. */
  judgeAccuracy: Estimate | null;
  /** `floor` is the content preservation of unrelated sentences. */
  wordVectors: { name: string; floor: Measured } | null;
  examples: RewriteExample[];
  /** How BLEU cut this corpus's text. */
  tokeniser: BleuTokeniser;
  judge: JudgeChoice | null;
  /** By the style that is written; empty unless there are too many directions to read. */
  targets: (RewriteScores & { to: string })[];
  following: Following | null;
  /** Every one that was scored, in the corpus's order. */
  rewrites: RewriteRow[];
}

/** Scores on the bootstrap's resamples. Two reports of the same sentences are compared by these. */
export interface Resamples {
  of: 'style' | 'content' | 'rewrites';
  /** For the rewrites of one direction. */
  direction: { from: string; to: string } | null;
  /** A hash of the sentences. */
  sentences: string;
  /** By the measure's key. */
  scores: Record<string, Resampled>;
}

/** Something that is off, in plain words. */
export interface Finding {
  kind:
    | 'collapse'
    | 'adversary-fooled'
    | 'style-in-content'
    | 'content-in-style'
    | 'style-not-learned'
    | 'content-lost'
    | 'only-copies'
    | 'garbled'
    | 'few-sentences'
    | 'worse-than-copying'
    | 'meaning-lost'
    | 'words-lost'
    | 'learned-nothing'
    | 'loss-rose'
    | 'uneven-styles'
    | 'left-out';
  title: string;
  /** What was seen, and what to try. */
  explanation: string;
}

/** Something that a command or a button can do. */
export type Action =
  | { kind: 'resume' }
  /** From step 0. */
  | { kind: 'fork'; changes: SettingChanges }
  /** A new run on the same corpus. */
  | { kind: 'preset'; preset: string }
  | { kind: 'evaluate'; options: { judge: true } | { split: 'test' } };

export interface NextStep {
  advice: string;
  /** Null where only the user can act, as on the corpus. */
  action: Action | null;
}

/** What a report comes to, in plain words. */
export interface Verdict {
  title: string;
  /** The figures that it rests on, a sentence each. */
  reasons: string[];
  next: NextStep;
}

/** The training sentences that a run never learns from. */
export interface LeftOut {
  sentences: number;
  /** All the training sentences. */
  of: number;
  maxLength: number;
  /** A `maxLength` that nearly all would fit; null if the run has as much. */
  enough: number | null;
}

export interface BySpace {
  style: Estimate | null;
  content: Estimate;
}

export interface Report {
  /** The method and the corpus, by name. */
  method: string;
  corpus: string;
  step: number;
  split: EvaluationOptions['split'];
  styles: string[];
  sentences: {
    /** In the split. */
    heldOut: number;
    scored: number;
    /** Scored whole, although longer than any that the model was trained on. */
    overLength: number;
    /** Training sentences that the probes were fitted on. */
    fitting: number;
    leftOut: LeftOut;
  };
  scores: Scores;
  /**
   * Content probes fitted on other held-out sentences, which see style that a model removed from
   * its training sentences alone. Null when there are too few.
   */
  crossValidated: Probes | null;
  stepZero: Scores | null;
  /** A pretrained encoder's own whole vector; null for other methods, and without `stepZero`. */
  frozen: SpaceScores | null;
  rewriting: RewriteReport | null;
  findings: Finding[];
  verdict: Verdict;
  /** The higher of the linear and MLP probes, and for content of the cross-validated ones too. */
  strongestProbe: BySpace;
  /** Accuracy as a mean over styles. Null unless a style is so rare that plain accuracy misleads. */
  balancedProbe: BySpace | null;
  /** Bits a sentence. Null without `extraProbes`. */
  descriptionLength: BySpace | null;
  /** Probes of the vectors of each word. Null unless the generator attends to them. */
  attended: Probes | null;
  resamples: Resamples[];
}

export interface DetectionScores {
  accuracy: Measured;
  f1: Measured;
}

export interface Detector {
  /** The inverse regularisation strength that cross-validation chose. */
  c: number;
  crossValidation: DetectionScores;
  /** Null when no test pairs were given. */
  test: DetectionScores | null;
}

/** Paraphrase detection from content vectors. Scores are shares, from 0 to 1. */
export interface ParaphraseReport {
  content: Detector;
  /** The mean of the named pretrained word vectors, in place of the content vector. */
  bagOfWords: (Detector & { wordVectors: string }) | null;
  alwaysYes: Omit<Detector, 'c'>;
}

export interface ParaphraseRequest {
  /** Files in MRPC's layout. */
  train: { name: string; bytes: Uint8Array };
  test: { name: string; bytes: Uint8Array } | null;
  wordVectors: string | null;
}
