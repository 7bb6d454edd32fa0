/** A model's JSON files. All are data: nothing in them is ever executed. */
import { InputError } from '../../support/errors.ts';
import type { Watch } from '../../support/progress.ts';
import type { Resources } from '../model.ts';

/** Null when the model has no such file. */
export async function readJson(
  model: string,
  file: string,
  resources: Resources,
  watch?: Watch,
): Promise<Record<string, unknown> | null> {
  const bytes = await resources.modelFile(model, file, watch);
  if (!bytes) return null;
  const json = parseOrNull(new TextDecoder().decode(bytes));
  if (json === null || typeof json !== 'object') {
    throw new InputError(`${file} of ${model} is cut off or damaged: it is not a JSON object.`);
  }
  return json as Record<string, unknown>;
}

function parseOrNull(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
