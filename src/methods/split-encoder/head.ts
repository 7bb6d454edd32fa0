/** What the thesis puts on top of the encoder: a linear layer cut in two, and the discriminator. */
import * as tf from '@tensorflow/tfjs';
import { linear, unitLength } from '../../compute/ops/index.ts';
import type { NamedArrays } from '../../support/arrays.ts';
import type { Random } from '../../support/random.ts';
import { dense, type Layer } from '../../models/layers.ts';
import { constant, Parameters, uniform, type Initialiser } from '../../models/parameters.ts';
import type { EncoderConfig } from '../../models/pretrained/config.ts';
import { halvesOf } from './shape.ts';
import type { SplitSettings } from './settings.ts';

const HIDDEN_WIDTH = 64;

export interface Halves {
  style: tf.Tensor;
  content: tf.Tensor;
}

export interface Head {
  parameters: Parameters;
  widths: [style: number, content: number];
  /** From the mean of the encoder's last states: [batch, width]. */
  split(pooled: tf.Tensor): Halves;
}

export interface Discriminator {
  parameters: Parameters;
  /** The logits of each style: [batch, styles]. */
  ofStyle: Layer;
  ofContent: Layer;
}

export function buildHead(
  settings: SplitSettings,
  config: EncoderConfig,
  random: Random,
  saved: NamedArrays | null,
): Head {
  const { width } = config;
  const widths = halvesOf(settings, config);
  const outputs = widths[0] + widths[1];
  const bounded = settings.objective === 'bounded';

  const usual = uniform(1 / Math.sqrt(width));
  // Content starts as the encoder's own vector, which is already good at finding partners.
  const keeping: Initialiser = (_, index) => {
    const contentRow = Math.floor(index / width) - widths[0];
    return contentRow < 0 ? 0.3 * usual(random, index) : Number(index % width === contentRow);
  };
  const parameters = new Parameters(random, saved);
  const weight = parameters.weight('head.weight', [outputs, width], bounded ? keeping : usual);
  const bias = parameters.weight('head.bias', [outputs], bounded ? constant(0) : usual);

  return {
    parameters,
    widths,
    split(pooled) {
      const [style, content] = tf.split(linear(pooled, weight, bias), widths, 1);
      return { style, content: bounded ? unitLength(content) : content };
    },
  };
}

/**
 * Equal halves share one linear layer, which for two styles is the thesis's logistic unit.
 * Unequal ones cannot, and content then gets a reader that is as strong as a probe.
 */
export function buildDiscriminator(
  settings: SplitSettings,
  [styleWidth, contentWidth]: Head['widths'],
  styles: number,
  random: Random,
  saved: NamedArrays | null,
): Discriminator {
  const parameters = new Parameters(random, saved);
  const shared = styleWidth === contentWidth;
  const ofStyle = dense(parameters, shared ? 'discriminator' : 'discriminator.style', [
    styleWidth,
    styles,
  ]);
  const layer = shared ? ofStyle : withHiddenLayer(parameters, contentWidth, styles);
  // The numbers of a unit vector are so small that the discriminator would barely learn from them.
  const gain = settings.objective === 'bounded' ? Math.sqrt(contentWidth) : 1;
  return { parameters, ofStyle, ofContent: (content) => layer(tf.mul(content, gain)) };
}

function withHiddenLayer(parameters: Parameters, inputs: number, styles: number): Layer {
  const hidden = dense(parameters, 'discriminator.content.hidden', [inputs, HIDDEN_WIDTH], 'relu');
  const output = dense(parameters, 'discriminator.content.output', [HIDDEN_WIDTH, styles]);
  return (content) => output(hidden(content));
}
