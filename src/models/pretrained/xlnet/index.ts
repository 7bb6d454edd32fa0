import { z } from 'zod';
import { activation, dense, epsilon, norm, size, type Family } from '../family.ts';
import { sentencePieceSpec } from '../tokeniser-specs.ts';

/** XLNet has no limit of its own, but was trained on no more. */
const XLNET_MAX_TOKENS = 512;

export const xlnet: Family = {
  label: 'XLNet',
  config: z
    .object({
      n_layer: size.max(256),
      d_model: size.multipleOf(2),
      n_head: size,
      d_inner: size,
      vocab_size: size,
      ff_activation: activation,
      layer_norm_eps: epsilon,
      clamp_len: z.number().int().default(-1),
      attn_type: z.literal('bi').optional(),
      bi_data: z.literal(false).optional(),
    })
    .transform((json) => ({
      layers: json.n_layer,
      width: json.d_model,
      heads: json.n_head,
      innerWidth: json.d_inner,
      vocabulary: json.vocab_size,
      maxTokens: XLNET_MAX_TOKENS,
      activation: json.ff_activation,
      epsilon: json.layer_norm_eps,
      ...(json.clamp_len > 0 && { maxDistance: json.clamp_len }),
    })),
  tokeniser: { file: 'spiece.model', spec: sentencePieceSpec },
  weights: {
    root: 'transformer.',
    wordTable: 'word_embedding.weight',
    prefix: (stage) => (stage === 0 ? '' : `layer.${stage - 1}.`),
    embeddings: ({ width, vocabulary }) => ({ 'word_embedding.weight': [vocabulary, width] }),
    layer: ({ width, innerWidth, heads }) => {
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
  },
  layerFloats({ width, innerWidth, heads }, { tokens, time, drops }) {
    const [states, inners, scores] = drops ? [48, 6, 30] : [44, 4, 28];
    // A layer transposes five matrices, and their gradients too.
    const transposed = 10 * width * width;
    return tokens * (states * width + inners * innerWidth + scores * heads * time) + transposed;
  },
  limits: { batchTokens: 384, maxLength: 64 },
  loadForward: async () => (await import('./forward.ts')).forward,
};
