/** Reads a model's config.json, and refuses by name whatever bert.ts and xlnet.ts do not compute. */
import { z } from 'zod';
import { InputError } from '../../support/errors.ts';
import type { Watch } from '../../support/progress.ts';
import type { Resources } from '../model.ts';
import { readJson } from './files.ts';

export interface EncoderConfig {
  architecture: 'bert' | 'xlnet';
  layers: number;
  width: number;
  heads: number;
  /** The width inside a feed-forward block. */
  innerWidth: number;
  vocabulary: number;
  /** Longer input is cut to this many tokens. */
  maxTokens: number;
  activation: 'gelu' | 'relu';
  epsilon: number;
  /** BERT alone: the rows of its table of segments. */
  segments?: number;
  /** XLNet alone: greater distances between tokens count as this one. */
  maxDistance?: number;
}

/** XLNet has no limit of its own, but was trained on no more. */
const XLNET_MAX_TOKENS = 512;

const size = z.number().int().positive();
const activation = z.enum(['gelu', 'relu']).default('gelu');
const epsilon = z.number().positive().default(1e-12);

const bert = z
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
  .transform((json): EncoderConfig => ({
    architecture: 'bert',
    layers: json.num_hidden_layers,
    width: json.hidden_size,
    heads: json.num_attention_heads,
    innerWidth: json.intermediate_size,
    vocabulary: json.vocab_size,
    maxTokens: json.max_position_embeddings,
    activation: json.hidden_act,
    epsilon: json.layer_norm_eps,
    segments: json.type_vocab_size,
  }));

const xlnet = z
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
  .transform((json): EncoderConfig => ({
    architecture: 'xlnet',
    layers: json.n_layer,
    width: json.d_model,
    heads: json.n_head,
    innerWidth: json.d_inner,
    vocabulary: json.vocab_size,
    maxTokens: XLNET_MAX_TOKENS,
    activation: json.ff_activation,
    epsilon: json.layer_norm_eps,
    ...(json.clamp_len > 0 && { maxDistance: json.clamp_len }),
  }));

export async function loadConfig(
  model: string,
  resources: Resources,
  watch?: Watch,
): Promise<EncoderConfig> {
  const json = await readJson(model, 'config.json', resources, watch);
  if (!json) {
    throw new InputError(
      `There is no model "${model}": no folder or hub model with a config.json.`,
    );
  }
  return parseConfig(model, json);
}

export function parseConfig(model: string, json: Record<string, unknown>): EncoderConfig {
  // The first BERT checkpoints name no type.
  const type = json.model_type ?? ('type_vocab_size' in json ? 'bert' : 'unnamed');
  if (type !== 'bert' && type !== 'xlnet') {
    throw new InputError(
      `${model} is a model of type ${JSON.stringify(type)}. Only BERT and XLNet can be used.`,
    );
  }
  const { data: config, error } = (type === 'bert' ? bert : xlnet).safeParse(json);
  if (error) {
    const causes = error.issues.map(
      ({ path: [key], message }) =>
        `${String(key)} is ${JSON.stringify(json[String(key)]) ?? 'missing'} (${message})`,
    );
    throw new InputError(`${model} cannot be used: in its config.json, ${causes.join('; ')}.`);
  }
  if (config.width % config.heads !== 0) {
    throw new InputError(
      `${model} cannot be used: its width of ${config.width} does not divide into ${config.heads} heads.`,
    );
  }
  return config;
}
