/** A whole step's losses and gradients against PyTorch's (test/oracles/whole_step.py). */
import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { startBackend } from '../../src/compute/backend.ts';
import { adnet } from '../../src/methods/adnet/model.ts';
import { attentiveAdnet } from '../../src/methods/attentive/model.ts';
import { constant, Parameters } from '../../src/models/parameters.ts';
import { Words } from '../../src/models/recurrent/words.ts';
import { parseSettings } from '../../src/methods/settings.ts';
import { range } from '../../src/support/arrays.ts';
import { Random } from '../../src/support/random.ts';
import { END, FIRST_WORD, Vocabulary } from '../../src/text/vocabulary.ts';
import fixture from '../fixtures/whole-step.json';

const { sizes, sentences, styles, cases } = fixture;

const CASES = [
  ['adnet', adnet, {}],
  ['difference', adnet, { criticLoss: 'difference' }],
  // Neither may change a number: each word is projected once, and the sample is all the other words.
  ['adnet', adnet, { mixedLengths: true, sampledWords: 100 }],
  ['attentive', attentiveAdnet, {}],
  ['thorough', attentiveAdnet, { seesWords: true }],
  ['classroom', attentiveAdnet, { seesWords: true, styleOfWords: true }],
];

function build(design, weights, changes) {
  const settings = parseSettings({
    embeddingSize: sizes.embedding,
    hiddenSize: sizes.hidden,
    contentSize: sizes.content,
    styleSize: sizes.style,
    criticSize: sizes.critic,
    wordDropout: 0,
    partnerShare: 1,
    ...changes,
  });
  const random = new Random(1);
  const parameters = new Parameters(random, weights);
  const criticParameters = new Parameters(random, weights);
  const lexicon = {
    vocabulary: new Vocabulary(range(sizes.vocabulary - FIRST_WORD).map(String)),
    styleWords: new Float32Array(sizes.vocabulary),
    firstEmbedding: constant(0),
  };
  const words = new Words(lexicon, parameters, settings, random);
  const blueprint = {
    settings,
    styleCount: sizes.styles,
    words,
    parameters,
    criticParameters,
    random,
  };
  return { network: design(blueprint), parameters };
}

describe.each(['wasm', 'webgpu'])('on %s', (backend) => {
  beforeAll(() => startBackend(backend));

  test.each(CASES)('%s has the losses and gradients of PyTorch', async (name, design, changes) => {
    const expected = cases[name];
    const { network, parameters } = build(design, expected.weights, changes);
    const losses = {};
    const { grads } = tf.variableGrads(() => {
      const objective = network.objective({ sentences, styles, paired: true }).losses;
      const terms = Object.entries(objective).map(([key, [weight, loss]]) => {
        losses[key] = tf.keep(loss);
        return tf.mul(loss, weight);
      });
      return terms.reduce((sum, term) => tf.add(sum, term));
    }, [...parameters.variables.values()]);

    expect(Object.keys(losses)).toEqual(Object.keys(expected.losses));
    for (const [key, value] of Object.entries(expected.losses)) {
      expect((await losses[key].data())[0], key).toBeCloseTo(value, 4);
    }
    expect([...parameters.variables.keys()].toSorted()).toEqual(
      Object.keys(expected.gradients).toSorted(),
    );
    for (const [key, variable] of parameters.variables) {
      const gradient = await grads[variable.name].data();
      const wanted = expected.gradients[key].data;
      const error = Math.max(...wanted.map((value, i) => Math.abs(value - gradient[i])));
      expect(error / Math.max(...wanted.map(Math.abs)), key).toBeLessThan(2e-3);
    }
  });

  test.each(CASES.slice(3))(
    '%s, writing a word at a time, gives the probabilities that it trains on',
    async (name, design, changes) => {
      const { network } = build(design, cases[name].weights, changes);
      // Both have the same words, since a writer gives the probability of few beyond the source's.
      const pair = [
        [4, 5, 13, 5],
        [13, 5, 4, 4, 13],
      ];
      const { spaces, losses } = network.objective({
        sentences: pair,
        styles: [0, 1],
        paired: true,
      });

      // Each is written from its partner's content and its own style, twice over in a beam of 2.
      const writer = network.write(pair.toReversed(), spaces.style, 2);
      const targets = pair.flatMap((ids) => [ids, ids]);
      const surprises = [];
      let state = writer.initial;
      for (const place of range(6)) {
        const drafts = targets.map((ids) => ids.slice(0, place));
        const [next] = writer.step(state, drafts);
        state = next.state;
        (await next.reading.array()).forEach((reading, row) => {
          if (place > targets[row].length) return;
          const choices = writer.choices(Float32Array.from(reading), row >> 1);
          surprises.push(-Math.log(choices.get(targets[row][place] ?? END)));
        });
      }
      const mean = surprises.reduce((sum, value) => sum + value) / surprises.length;
      expect(mean).toBeCloseTo((await losses.reconstruction[1].data())[0], 4);
    },
  );
});
