import type { Corpus } from '../corpus/corpus.ts';
import type { Settings } from '../methods/settings.ts';
import type { Model, Resources } from '../models/model.ts';
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';

/** A model to be measured, as it stands at some step of its run. */
export interface Subject {
  readonly step: number;
  readonly settings: Settings;
  readonly styles: string[];
  readonly corpus: Corpus | null;
  readonly resources: Resources;
  readonly model: Model;
  /** For a model that cannot write: the nearest training sentence of each text's wanted style. */
  retrieve(texts: readonly string[], styles: readonly number[], watch: Watch): Promise<string[]>;
  /** The same model at step 0, which its seed gives again. */
  untrained(watch: Watch): Promise<{ model: Model; dispose(): void }>;
}

export function corpusOf({ corpus }: Subject): Corpus {
  if (corpus) return corpus;
  throw new InputError(
    'This run was saved without its corpus, so there is nothing to score it on.',
  );
}
