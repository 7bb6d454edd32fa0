/**
 * What Dave's thesis (chapter 3) puts on a pretrained encoder: a linear layer whose output is cut
 * into style and content, and a discriminator. losses.ts and training.ts go on from here.
 */
import * as tf from '@tensorflow/tfjs';
import { linear, unitLength } from '../../compute/ops/index.ts';
import { dense, type Layer } from '../../models/layers.ts';
import { constant, uniform, type Initialiser, type Parameters } from '../../models/parameters.ts';
import type { Encoder } from '../../models/pretrained/encoder.ts';
import type { SplitSettings } from './settings.ts';
import { halvesOf } from './shape.ts';

const HIDDEN_WIDTH = 64;

/** z_s and z_c. */
export interface Halves {
  style: tf.Tensor;
  content: tf.Tensor;
}

export interface Weights {
  encoder: Encoder;
  head: Parameters;
  discriminator: Parameters;
}

export interface Network extends Weights {
  sizes: { style: number; content: number };
  /** Equation 3.1, from the mean of the encoder's last states: [batch, width]. */
  split(pooled: tf.Tensor): Halves;
  /** Equations 3.2 and 3.4, as logits: [batch, styles]. */
  styleLogits: Layer;
  contentLogits: Layer;
}

export function buildNetwork(weights: Weights, settings: SplitSettings, styles: number): Network {
  const { encoder, head, discriminator } = weights;
  const { width } = encoder.config;
  const [styleWidth, contentWidth] = halvesOf(settings, encoder.config);
  const outputs = styleWidth + contentWidth;
  const bounded = settings.objective === 'bounded';

  const usual = uniform(1 / Math.sqrt(width));
  // Content starts as the encoder's own vector, which is already good at finding partners.
  const keeping: Initialiser = (random, index) => {
    const contentRow = Math.floor(index / width) - styleWidth;
    return contentRow < 0 ? 0.3 * usual(random, index) : Number(index % width === contentRow);
  };
  const weight = head.weight('head.weight', [outputs, width], bounded ? keeping : usual);
  const bias = head.weight('head.bias', [outputs], bounded ? constant(0) : usual);

  // Section 3.1. Equal halves share one linear layer, which for two styles is the thesis's logistic
  // unit. Unequal ones cannot, and content then gets a reader that is as strong as a probe.
  const shared = styleWidth === contentWidth;
  const name = shared ? 'discriminator' : 'discriminator.style';
  const styleLogits = dense(discriminator, name, [styleWidth, styles]);
  const ofContent = shared ? styleLogits : withHiddenLayer(discriminator, contentWidth, styles);

  return {
    ...weights,
    sizes: { style: styleWidth, content: contentWidth },
    split(pooled) {
      const [style, content] = tf.split(
        linear(pooled, weight, bias),
        [styleWidth, contentWidth],
        1,
      );
      return { style, content: bounded ? unitLength(content) : content };
    },
    styleLogits,
    // The numbers of a unit vector are so small that the discriminator would barely learn from them.
    contentLogits: (content) =>
      ofContent(bounded ? tf.mul(content, Math.sqrt(contentWidth)) : content),
  };
}

function withHiddenLayer(parameters: Parameters, inputs: number, styles: number): Layer {
  const hidden = dense(parameters, 'discriminator.content.hidden', [inputs, HIDDEN_WIDTH], 'relu');
  const output = dense(parameters, 'discriminator.content.output', [HIDDEN_WIDTH, styles]);
  return (content) => output(hidden(content));
}
