/** The trainer's side of the live view: encodes what a frame needs, and nothing slow. */
import { placeOnMap } from '../math/live-map.ts';
import { methodOf } from '../methods/index.ts';
import type { Encoded } from '../models/model.ts';
import { selectRows } from '../support/vectors.ts';
import { encodeForScoring, textsOf } from './encodings.ts';
import type { SampleRewrite, SampleSentence } from './frame.ts';
import { chooseGroups, withPartners } from './sample.ts';
import { chooseShowcase } from './showcase.ts';
import type { Maps, Placement, Snapshot } from './snapshot.ts';
import { corpusOf, type Subject } from './subject.ts';

export class Observer {
  readonly #subject: Subject;
  readonly #sample: SampleSentence[];
  #fitting?: SampleSentence[];
  #showcase?: number[];
  #encoded?: { step: number; vectors: Encoded };

  /** `sample` holds the sentences on the maps. */
  constructor(subject: Subject, sample: SampleSentence[]) {
    this.#subject = subject;
    this.#sample = sample;
  }

  async snapshot(losses: Record<string, number>): Promise<Snapshot> {
    const { step, model, styles, settings } = this.#subject;
    const { liveFitting, fitting } = methodOf(settings).effort;
    const choose = (count: number): SampleSentence[] =>
      withPartners(chooseGroups(corpusOf(this.#subject), 'train', count));
    const finished = step >= settings.steps;
    // A very short run should not take longer to measure than it did to train.
    const most = Math.max(liveFitting, Math.min(fitting, step * settings.batchSize));
    const encoding = encodeForScoring(model, {
      styleCount: styles.length,
      fitting: finished ? choose(most) : (this.#fitting ??= choose(liveFitting)),
      heldOut: this.#sample,
    });
    // Side by side, so that they share their waits for a GPU.
    const [encodings, rewrites] = await Promise.all([encoding, this.#sampleRewrites()]);
    return { ...encodings, step, losses, rewrites, finished };
  }

  sampleVectors(): Promise<Encoded> {
    return this.#subject.model.encode(textsOf(this.#sample));
  }

  /** Where a newly typed sentence lies on the maps of the run's newest frame. */
  async place(text: string, maps: Maps): Promise<Placement> {
    const { step, model } = this.#subject;
    if (this.#encoded?.step !== step) this.#encoded = { step, vectors: await this.sampleVectors() };
    const known = this.#encoded.vectors;
    const typed = await model.encode([text]);
    return {
      style:
        known.style &&
        typed.style &&
        maps.style &&
        placeOnMap(known.style, maps.style.positions, typed.style.data),
      content: placeOnMap(known.content, maps.content.positions, typed.content.data),
    };
  }

  /** The same few sentences in every frame, each into its partner's style or else the next one. */
  async #sampleRewrites(): Promise<SampleRewrite[]> {
    const { model, styles } = this.#subject;
    const sample = this.#sample;
    if (!model.generator) return [];
    const chosen = (this.#showcase ??= chooseShowcase(sample));
    const targets = chosen.map((sentence) => {
      const { style, partner } = sample[sentence];
      return partner === null ? (style + 1) % styles.length : sample[partner].style;
    });
    const sources = chosen.map((sentence) => sample[sentence].text);
    const wanted = selectRows(await model.generator.styleVectors(), targets);
    const texts = await model.generator.decode(sources, wanted, 1);
    return chosen.map((sentence, i) => ({ sentence, to: targets[i], text: texts[i] }));
  }
}
