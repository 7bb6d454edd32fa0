/** The trainer's side of the live view: encodes what the analyst needs, and nothing slow. */
import type { SampleRewrite, SampleSentence } from './frame.ts';
import { placeOnMap } from '../math/live-map.ts';
import type { Encodings, Labels, Maps, Placement, Snapshot } from './snapshot.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { Encoded, Model } from '../models/model.ts';
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { selectRows } from '../support/vectors.ts';
import type { Learner } from '../engine/learner.ts';
import { chooseGroups, withPartners } from './sample.ts';
import { chooseShowcase } from './showcase.ts';

/** Training sentences for the live probes. A pretrained encoder is slow, so it gets fewer. */
const FITTING = { recurrent: 1500, pretrained: 1000 };

const fittingSentences = new WeakMap<Learner, SampleSentence[]>();
const showcases = new WeakMap<SampleSentence[], number[]>();
const encodedSamples = new WeakMap<Learner, { step: number; encoded: Encoded }>();

export async function observe(
  run: Learner,
  sample: SampleSentence[],
  losses: Record<string, number>,
): Promise<Snapshot> {
  const { step, model } = run;
  if (!fittingSentences.has(run)) {
    const count = model.encodeFrozen ? FITTING.pretrained : FITTING.recurrent;
    fittingSentences.set(run, withPartners(chooseGroups(corpusOf(run), 'train', count)));
  }
  const encodings = await encodeForScoring(model, {
    styleCount: run.styles.length,
    fitting: fittingSentences.get(run)!,
    heldOut: sample,
  });
  return { ...encodings, step, losses, rewrites: await sampleRewrites(run, sample) };
}

export function corpusOf(run: Learner): Corpus {
  if (run.corpus) return run.corpus;
  throw new InputError(
    'This run was saved without its corpus, so there is nothing to score it on.',
  );
}

export interface ScoringSet {
  styleCount: number;
  fitting: SampleSentence[];
  heldOut: SampleSentence[];
}

export const textsOf = (sentences: readonly { text: string }[]): string[] =>
  sentences.map(({ text }) => text);

export async function encodeForScoring(
  model: Model,
  set: ScoringSet,
  watch?: Watch,
): Promise<Encodings> {
  const fitting = await model.encode(textsOf(set.fitting), watch);
  const heldOut = await model.encode(textsOf(set.heldOut), watch);
  const labels: Labels = {
    styleCount: set.styleCount,
    fitting: Int32Array.from(set.fitting, ({ style }) => style),
    heldOut: set.heldOut.map(({ style, partner }) => ({ style, partner })),
  };
  return {
    labels,
    style: fitting.style && heldOut.style && { fitting: fitting.style, heldOut: heldOut.style },
    content: { fitting: fitting.content, heldOut: heldOut.content },
    adversaryGuesses: (await model.adversaryGuesses?.(heldOut.content)) ?? null,
  };
}

/** The same few sentences in every frame, each into its partner's style or else the next one. */
async function sampleRewrites(run: Learner, sample: SampleSentence[]): Promise<SampleRewrite[]> {
  const { generator } = run.model;
  if (!generator) return [];
  if (!showcases.has(sample)) showcases.set(sample, chooseShowcase(sample));
  const chosen = showcases.get(sample)!.map((sentence) => {
    const { style, partner } = sample[sentence];
    return {
      sentence,
      to: partner === null ? (style + 1) % run.styles.length : sample[partner].style,
    };
  });
  const texts = await generator.decode(
    chosen.map(({ sentence }) => sample[sentence].text),
    selectRows(
      await generator.styleVectors(),
      chosen.map(({ to }) => to),
    ),
    1,
  );
  return chosen.map(({ sentence, to }, i) => ({ sentence, to, text: texts[i] }));
}

/** Where a newly typed sentence lies on the maps of the run's newest frame. */
export async function placeSentence(
  run: Learner,
  sample: SampleSentence[],
  maps: Maps,
  text: string,
): Promise<Placement> {
  const { step } = run;
  if (encodedSamples.get(run)?.step !== step) {
    encodedSamples.set(run, { step, encoded: await run.model.encode(textsOf(sample)) });
  }
  const known = encodedSamples.get(run)!.encoded;
  const typed = await run.model.encode([text]);
  return {
    style:
      known.style &&
      typed.style &&
      maps.style &&
      placeOnMap(known.style, maps.style.positions, typed.style.data),
    content: placeOnMap(known.content, maps.content.positions, typed.content.data),
  };
}
