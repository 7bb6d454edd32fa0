/** A whole step's losses and gradients against PyTorch's (test/oracles/whole_step.py). */
import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { startBackend } from '../../src/compute/backend.ts';
import { adnet } from '../../src/models/adnet.ts';
import { attentiveAdnet } from '../../src/models/attentive/network.ts';
import { constant, Parameters } from '../../src/models/parameters.ts';
import { Words } from '../../src/models/recurrent/words.ts';
import { parseSettings } from '../../src/settings/schema.ts';
import { range } from '../../src/support/arrays.ts';
import { Random } from '../../src/support/random.ts';
import { FIRST_WORD, Vocabulary } from '../../src/text/vocabulary.ts';
import fixture from '../fixtures/whole-step.json';

const { sizes, sentences, styles, cases } = fixture;

function build(design, weights) {
  const settings = parseSettings({
    embeddingSize: sizes.embedding,
    hiddenSize: sizes.hidden,
    contentSize: sizes.content,
    styleSize: sizes.style,
    criticSize: sizes.critic,
    wordDropout: 0,
    partnerShare: 1,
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
  return { network: design.build(blueprint), parameters };
}

describe.each(['wasm', 'webgpu'])('on %s', (backend) => {
  beforeAll(() => startBackend(backend));

  test.each([
    ['adnet', adnet],
    ['attentive', attentiveAdnet],
  ])('%s has the losses and gradients of PyTorch', async (name, design) => {
    const expected = cases[name];
    const { network, parameters } = build(design, expected.weights);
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
});
