/** The shape of a T5 or T5 v1.1 (Raffel et al. 2020), from its config.json. It is free of TF.js. */
import { z } from 'zod';
import { parseConfig, readConfig } from '../families.ts';
import { size, type Shapes } from '../family.ts';
import type { ModelFiles } from '../files.ts';

const schema = z
  .object({
    num_layers: size.max(256),
    num_decoder_layers: size.max(256).nullish(),
    d_model: size,
    num_heads: size,
    d_kv: size,
    d_ff: size,
    vocab_size: size,
    feed_forward_proj: z.enum(['relu', 'gated-gelu']).default('relu'),
    layer_norm_epsilon: z.number().positive().default(1e-6),
    relative_attention_num_buckets: size.min(4).default(32),
    relative_attention_max_distance: size.max(4096).default(128),
    tie_word_embeddings: z.boolean().default(true),
    scale_decoder_outputs: z.boolean().optional(),
    decoder_start_token_id: z.literal(0).optional(),
    eos_token_id: z.literal(1).optional(),
  })
  .transform((json) => ({
    layers: { encoder: json.num_layers, decoder: json.num_decoder_layers ?? json.num_layers },
    width: json.d_model,
    heads: json.num_heads,
    headSize: json.d_kv,
    innerWidth: json.d_ff,
    vocabulary: json.vocab_size,
    gated: json.feed_forward_proj === 'gated-gelu',
    epsilon: json.layer_norm_epsilon,
    buckets: json.relative_attention_num_buckets,
    maxDistance: json.relative_attention_max_distance,
    /** The first T5 writes with its embeddings, scaled down. Newer files say so in another field. */
    tied: json.scale_decoder_outputs ?? json.tie_word_embeddings,
  }));

export type T5Config = z.infer<typeof schema>;
export type Stack = keyof T5Config['layers'];

export async function loadT5Config(files: ModelFiles): Promise<T5Config> {
  const { json } = await readConfig(files, { t5: { label: 'T5' } });
  return parseConfig(files.model, json, schema);
}

/** The [outputs, inputs] of each dense layer, under the name that `transformers` gives it. */
export function denseShapes(config: T5Config): Shapes {
  const { layers, width, heads, headSize, innerWidth, gated } = config;
  /** Some layers lead from the model's width to another, and a last one leads back. */
  const thereAndBack = (name: string, there: string[], back: string, inner: number): Shapes => ({
    ...Object.fromEntries(there.map((part) => [`${name}.${part}`, [inner, width]])),
    [`${name}.${back}`]: [width, inner],
  });
  const attention = (name: string): Shapes =>
    thereAndBack(name, ['q', 'k', 'v'], 'o', heads * headSize);
  const feedForward = (name: string): Shapes =>
    thereAndBack(name, gated ? ['wi_0', 'wi_1'] : ['wi'], 'wo', innerWidth);
  const blocks = (stack: Stack): string[] =>
    Array.from({ length: layers[stack] }, (_, block) => `${stack}.block.${block}.layer`);
  return Object.assign(
    {},
    ...blocks('encoder').flatMap((block) => [
      attention(`${block}.0.SelfAttention`),
      feedForward(`${block}.1.DenseReluDense`),
    ]),
    ...blocks('decoder').flatMap((block) => [
      attention(`${block}.0.SelfAttention`),
      attention(`${block}.1.EncDecAttention`),
      feedForward(`${block}.2.DenseReluDense`),
    ]),
  );
}
