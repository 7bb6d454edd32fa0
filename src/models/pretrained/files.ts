/** The files of one pretrained model. All are data: nothing in them is ever executed. */
import { InputError } from '../../support/errors.ts';
import { tryJsonBytes } from '../../support/json.ts';
import type { Watch } from '../../support/progress.ts';
import type { Resources } from '../model.ts';

/** Each gives null when the model has no such file. */
export interface ModelFiles {
  model: string;
  bytes(file: string, revision?: string): Promise<Uint8Array | null>;
  json(file: string): Promise<Record<string, unknown> | null>;
}

export function modelFiles(model: string, resources: Resources, watch?: Watch): ModelFiles {
  const bytes: ModelFiles['bytes'] = (file, revision) =>
    resources.modelFile(revision ? `${model}@${revision}` : model, file, watch);
  return {
    model,
    bytes,
    async json(file) {
      const found = await bytes(file);
      if (!found) return null;
      const json = tryJsonBytes(found);
      if (json && typeof json === 'object') return json as Record<string, unknown>;
      throw new InputError(`${file} of ${model} is cut off or damaged: it is not a JSON object.`);
    },
  };
}
