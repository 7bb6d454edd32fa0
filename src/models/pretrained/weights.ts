/** Opens a model's safetensors, in one file or several, under the names that its family uses. */
import { z } from 'zod';
import { InputError } from '../../support/errors.ts';
import type { Watch } from '../../support/progress.ts';
import { openSafetensors, type Safetensors } from '../../support/safetensors.ts';
import type { Resources } from '../model.ts';
import { offeredEncoder } from './catalogue.ts';
import { FAMILIES } from './families.ts';
import { readJson } from './files.ts';

/** Gives a weight's values, and refuses one that is missing, misshapen or not finite. */
export type WeightReader = (name: string, shape: number[]) => Float32Array;

const shardIndex = z.object({
  weight_map: z.record(z.string(), z.string().regex(/^\w[\w.-]*\.safetensors$/)),
});

export async function openWeights(
  model: string,
  resources: Resources,
  watch?: Watch,
): Promise<WeightReader> {
  const places = new Map<string, { file: Safetensors; key: string }>();
  for (const file of await openFiles(model, resources, watch)) {
    for (const key of file.names) places.set(plainName(key), { file, key });
  }
  return (name, shape) => {
    const place = places.get(name);
    if (!place) throw new InputError(`${model} lacks the weight ${name}.`);
    const found = place.file.shapeOf(place.key);
    if (found.join() !== shape.join()) {
      throw new InputError(
        `${name} of ${model} has shape [${found}], but its config.json calls for [${shape}].`,
      );
    }
    const { data } = place.file.read(place.key);
    let sum = 0;
    for (let i = 0; i < data.length; i++) sum += data[i];
    if (!Number.isFinite(sum)) throw new InputError(`${name} of ${model} is not all numbers.`);
    return data;
  };
}

/** A model saved with a task's head has a prefix, and the first ones kept TensorFlow's names. */
function plainName(key: string): string {
  const family = Object.values(FAMILIES).find(({ weights }) => key.startsWith(weights.root));
  return key
    .slice(family?.weights.root.length)
    .replace(/\.gamma$/, '.weight')
    .replace(/\.beta$/, '.bias');
}

async function openFiles(
  model: string,
  resources: Resources,
  watch?: Watch,
): Promise<Safetensors[]> {
  const open = async (source: string, file: string): Promise<Safetensors | null> => {
    const bytes = await resources.modelFile(source, file, watch);
    return bytes && openSafetensors(bytes, `${file} of ${model}`);
  };

  const revision = offeredEncoder(model)?.weightsRevision;
  const whole =
    (await open(model, 'model.safetensors')) ??
    (revision ? await open(`${model}@${revision}`, 'model.safetensors') : null);
  if (whole) return [whole];

  const json = await readJson(model, 'model.safetensors.index.json', resources, watch);
  if (!json) {
    throw new InputError(
      `${model} has no model.safetensors. Other weight files can hold code, so they are never read.`,
    );
  }
  const { data: index } = shardIndex.safeParse(json);
  if (!index) throw new InputError(`model.safetensors.index.json of ${model} is damaged.`);
  const shards: Safetensors[] = [];
  for (const file of new Set(Object.values(index.weight_map))) {
    const shard = await open(model, file);
    if (!shard) throw new InputError(`${model} lacks ${file}, one of its weight files.`);
    shards.push(shard);
  }
  return shards;
}
