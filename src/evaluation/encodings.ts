/** The vectors that the two spaces are scored on. */
import type { Model } from '../models/model.ts';
import type { Watch } from '../support/progress.ts';
import type { Vectors } from '../support/vectors.ts';
import type { SampleSentence, Space } from './frame.ts';

export interface SpaceVectors {
  /** Training sentences, which probes and erasure are fitted on. */
  fitting: Vectors;
  /** The sentences that are scored. */
  heldOut: Vectors;
  /** As in `ScoringSet`. */
  searched?: Vectors;
}

/** What is known of the sentences behind a `SpaceVectors`, row for row. */
export interface Labels {
  styleCount: number;
  /** The style of each fitting sentence. Partners are next to each other. */
  fitting: Int32Array;
  heldOut: Pick<SampleSentence, 'style' | 'partner'>[];
  searched?: Labels['heldOut'];
}

export interface Encodings {
  labels: Labels;
  style: SpaceVectors | null;
  content: SpaceVectors;
  /** What the model's own discriminator makes of each held-out sentence. */
  adversaryGuesses: Int32Array | null;
}

export interface ScoringSet {
  styleCount: number;
  fitting: SampleSentence[];
  heldOut: SampleSentence[];
  /** Where `heldOut` leaves references out: it with them, for the search for partners. */
  searched?: SampleSentence[];
}

export const textsOf = (sentences: readonly { text: string }[]): string[] =>
  sentences.map(({ text }) => text);

export function labelsOf({ styleCount, fitting, heldOut, searched }: ScoringSet): Labels {
  return {
    styleCount,
    fitting: Int32Array.from(fitting, ({ style }) => style),
    heldOut: heldOut.map(({ style, partner }) => ({ style, partner })),
    searched,
  };
}

export async function encodeForScoring(
  model: Model,
  set: ScoringSet,
  watch?: Watch,
): Promise<Encodings> {
  const fitting = await model.encode(textsOf(set.fitting), watch);
  const heldOut = await model.encode(textsOf(set.heldOut), watch);
  const searched = set.searched && (await model.encode(textsOf(set.searched), watch));
  const vectorsOf = (space: Space): SpaceVectors => ({
    fitting: fitting[space]!,
    heldOut: heldOut[space]!,
    searched: searched?.[space] ?? undefined,
  });
  return {
    labels: labelsOf(set),
    style: heldOut.style && vectorsOf('style'),
    content: vectorsOf('content'),
    adversaryGuesses: (await model.adversaryGuesses?.(heldOut.content)) ?? null,
  };
}
