/** The list of families, and what follows from a family's description. */
import type { z } from 'zod';
import { sum } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import { bert } from './bert/index.ts';
import type { EncoderConfig, Family, Shapes } from './family.ts';
import type { ModelFiles } from './files.ts';
import { xlnet } from './xlnet/index.ts';

/** By the `model_type` of a config.json. */
export const FAMILIES: Record<string, Family> = { bert, xlnet };

export function familyOf({ architecture }: EncoderConfig): Family {
  return FAMILIES[architecture];
}

/** A guess from a model's name alone, for when nothing may be fetched. */
export function likelyFamily(model: string): Family {
  const type = Object.keys(FAMILIES).findLast((type) => model.toLowerCase().includes(type));
  return type ? FAMILIES[type] : bert;
}

export function stageShapes(config: EncoderConfig, stage: number): Shapes {
  const { prefix, embeddings, layer } = familyOf(config).weights;
  const shapes = Object.entries((stage === 0 ? embeddings : layer)(config));
  return Object.fromEntries(shapes.map(([name, shape]) => [prefix(stage) + name, shape]));
}

/** The number of weights in a stage. */
export function stageSize(config: EncoderConfig, stage: number): number {
  const shapes = Object.values(stageShapes(config, stage));
  return sum(shapes.map((shape) => shape.reduce((product, size) => product * size)));
}

/** A config.json, if its `model_type` is among those known. */
export async function readConfig(
  files: ModelFiles,
  known: Record<string, { label: string }>,
): Promise<{ type: string; json: Record<string, unknown> }> {
  const { model } = files;
  const json = await files.json('config.json');
  if (!json) {
    throw new InputError(
      `There is no model "${model}": no folder or hub model with a config.json.`,
    );
  }
  // The first BERT checkpoints name no type.
  const type = json.model_type ?? ('type_vocab_size' in json ? 'bert' : 'unnamed');
  if (typeof type === 'string' && Object.hasOwn(known, type)) return { type, json };
  const labels = new Intl.ListFormat('en-GB').format(Object.values(known).map((f) => f.label));
  throw new InputError(
    `${model} is a model of type ${JSON.stringify(type)}. Only ${labels} can be used.`,
  );
}

export function parseConfig<T>(
  model: string,
  json: Record<string, unknown>,
  schema: z.ZodType<T>,
): T {
  const { data: config, error } = schema.safeParse(json);
  if (!error) return config;
  const causes = error.issues.map(
    ({ path: [key], message }) =>
      `${String(key)} is ${JSON.stringify(json[String(key)]) ?? 'missing'} (${message})`,
  );
  throw new InputError(`${model} cannot be used: in its config.json, ${causes.join('; ')}.`);
}

export async function loadConfig(files: ModelFiles): Promise<EncoderConfig> {
  const { model } = files;
  const { type, json } = await readConfig(files, FAMILIES);
  const config = parseConfig(model, json, FAMILIES[type].config);
  if (config.width % config.heads !== 0) {
    throw new InputError(
      `${model} cannot be used: its width of ${config.width} does not divide into ${config.heads} heads.`,
    );
  }
  return { architecture: type, ...config };
}
