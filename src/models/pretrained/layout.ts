/**
 * The names and shapes of an encoder's weights, as `transformers` has them.
 * An encoder is a row of stages: stage 0 is the embeddings, and stage n is the nth layer.
 */
import type { EncoderConfig } from './config.ts';

export type Shapes = Record<string, number[]>;

export const WORD_TABLE = {
  bert: 'embeddings.word_embeddings.weight',
  xlnet: 'word_embedding.weight',
};

/** What the names of a stage's weights begin with. */
export function stagePrefix({ architecture }: EncoderConfig, stage: number): string {
  if (architecture === 'xlnet') return stage === 0 ? '' : `layer.${stage - 1}.`;
  return stage === 0 ? 'embeddings.' : `encoder.layer.${stage - 1}.`;
}

export function stageShapes(config: EncoderConfig, stage: number): Shapes {
  const [embeddings, layer] = SHAPES[config.architecture];
  const shapes = Object.entries((stage === 0 ? embeddings : layer)(config));
  const prefix = stagePrefix(config, stage);
  return Object.fromEntries(shapes.map(([name, shape]) => [prefix + name, shape]));
}

/** The number of weights in a stage. */
export function stageSize(config: EncoderConfig, stage: number): number {
  const sizes = Object.values(stageShapes(config, stage)).map((shape) =>
    shape.reduce((product, size) => product * size),
  );
  return sizes.reduce((sum, size) => sum + size);
}

const dense = (name: string, inputs: number, outputs: number): Shapes => ({
  [`${name}.weight`]: [outputs, inputs],
  [`${name}.bias`]: [outputs],
});

const norm = (name: string, width: number): Shapes => ({
  [`${name}.weight`]: [width],
  [`${name}.bias`]: [width],
});

type ShapesOf = (config: EncoderConfig) => Shapes;

const SHAPES: Record<EncoderConfig['architecture'], [embeddings: ShapesOf, layer: ShapesOf]> = {
  bert: [
    ({ width, vocabulary, maxTokens, segments = 2 }) => ({
      'word_embeddings.weight': [vocabulary, width],
      'position_embeddings.weight': [maxTokens, width],
      'token_type_embeddings.weight': [segments, width],
      ...norm('LayerNorm', width),
    }),
    ({ width, innerWidth }) => ({
      ...dense('attention.self.query', width, width),
      ...dense('attention.self.key', width, width),
      ...dense('attention.self.value', width, width),
      ...dense('attention.output.dense', width, width),
      ...norm('attention.output.LayerNorm', width),
      ...dense('intermediate.dense', width, innerWidth),
      ...dense('output.dense', innerWidth, width),
      ...norm('output.LayerNorm', width),
    }),
  ],
  xlnet: [
    ({ width, vocabulary }) => ({ 'word_embedding.weight': [vocabulary, width] }),
    ({ width, innerWidth, heads }) => {
      const perHead = [heads, width / heads];
      return {
        'rel_attn.q': [width, ...perHead],
        'rel_attn.k': [width, ...perHead],
        'rel_attn.v': [width, ...perHead],
        'rel_attn.o': [width, ...perHead],
        'rel_attn.r': [width, ...perHead],
        'rel_attn.r_w_bias': perHead,
        'rel_attn.r_r_bias': perHead,
        'rel_attn.r_s_bias': perHead,
        'rel_attn.seg_embed': [2, ...perHead],
        ...norm('rel_attn.layer_norm', width),
        ...dense('ff.layer_1', width, innerWidth),
        ...dense('ff.layer_2', innerWidth, width),
        ...norm('ff.layer_norm', width),
      };
    },
  ],
};
