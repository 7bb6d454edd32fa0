import { z } from 'zod';
import { activation, dense, epsilon, norm, size, type Family } from '../family.ts';
import { wordPieceSpec } from '../tokeniser-specs.ts';

export const bert: Family = {
  label: 'BERT',
  config: z
    .object({
      num_hidden_layers: size.max(256),
      hidden_size: size,
      num_attention_heads: size,
      intermediate_size: size,
      vocab_size: size,
      max_position_embeddings: size.min(3).default(512),
      type_vocab_size: size.default(2),
      hidden_act: activation,
      layer_norm_eps: epsilon,
      position_embedding_type: z.literal('absolute').optional(),
      is_decoder: z.literal(false).optional(),
    })
    .transform((json) => ({
      layers: json.num_hidden_layers,
      width: json.hidden_size,
      heads: json.num_attention_heads,
      innerWidth: json.intermediate_size,
      vocabulary: json.vocab_size,
      maxTokens: json.max_position_embeddings,
      activation: json.hidden_act,
      epsilon: json.layer_norm_eps,
      segments: json.type_vocab_size,
    })),
  tokeniser: {
    file: 'vocab.txt',
    spec: (bytes, options, { vocabulary }) => wordPieceSpec(bytes, options, vocabulary),
  },
  weights: {
    root: 'bert.',
    wordTable: 'embeddings.word_embeddings.weight',
    prefix: (stage) => (stage === 0 ? 'embeddings.' : `encoder.layer.${stage - 1}.`),
    embeddings: ({ width, vocabulary, maxTokens, segments = 2 }) => ({
      'word_embeddings.weight': [vocabulary, width],
      'position_embeddings.weight': [maxTokens, width],
      'token_type_embeddings.weight': [segments, width],
      ...norm('LayerNorm', width),
    }),
    layer: ({ width, innerWidth }) => ({
      ...dense('attention.self.query', width, width),
      ...dense('attention.self.key', width, width),
      ...dense('attention.self.value', width, width),
      ...dense('attention.output.dense', width, width),
      ...norm('attention.output.LayerNorm', width),
      ...dense('intermediate.dense', width, innerWidth),
      ...dense('output.dense', innerWidth, width),
      ...norm('output.LayerNorm', width),
    }),
  },
  layerFloats({ width, innerWidth, heads }, { tokens, time, drops }) {
    const [states, inners, scores] = drops ? [39, 4, 5] : [35, 4, 3];
    return tokens * (states * width + inners * innerWidth + scores * heads * time);
  },
  limits: { batchTokens: 768, maxLength: Infinity },
  loadForward: async () => (await import('./forward.ts')).forward,
};
