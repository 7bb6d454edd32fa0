/** Opens a model's safetensors, in one file or several, under the names that its family uses. */
import { z } from 'zod';
import { allFinite } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import { openSafetensors, type Safetensors } from '../../support/safetensors.ts';
import { offeredEncoder } from './catalogue.ts';
import { FAMILIES } from './families.ts';
import type { ModelFiles } from './files.ts';

/** Gives a weight's values, and refuses one that is missing, misshapen or not finite. */
export type WeightReader = (name: string, shape: number[]) => Float32Array;

const shardIndex = z.object({
  weight_map: z.record(z.string(), z.string().regex(/^\w[\w.-]*\.safetensors$/)),
});

export async function openWeights(files: ModelFiles): Promise<WeightReader> {
  const { model } = files;
  const places = new Map<string, { file: Safetensors; key: string }>();
  for (const file of await openFiles(files)) {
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
    if (!allFinite(data)) throw new InputError(`${name} of ${model} is not all numbers.`);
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

async function openFiles(files: ModelFiles): Promise<Safetensors[]> {
  const { model } = files;
  const open = async (file: string, revision?: string): Promise<Safetensors | null> => {
    const bytes = await files.bytes(file, revision);
    return bytes && openSafetensors(bytes, `${file} of ${model}`);
  };

  const revision = offeredEncoder(model)?.weightsRevision;
  const whole =
    (await open('model.safetensors')) ??
    (revision ? await open('model.safetensors', revision) : null);
  if (whole) return [whole];

  const json = await files.json('model.safetensors.index.json');
  if (!json) {
    throw new InputError(
      `${model} has no model.safetensors. Other weight files can hold code, so they are never read.`,
    );
  }
  const { data: index } = shardIndex.safeParse(json);
  if (!index) throw new InputError(`model.safetensors.index.json of ${model} is damaged.`);
  const shards: Safetensors[] = [];
  for (const file of new Set(Object.values(index.weight_map))) {
    const shard = await open(file);
    if (!shard) throw new InputError(`${model} lacks ${file}, one of its weight files.`);
    shards.push(shard);
  }
  return shards;
}
