/** A whole run as one zip, which the page and the command line both read and write. */
import { zipSync, type Zippable } from 'fflate';
import type { z } from 'zod';
import type { Frame, SpaceMap } from '../evaluation/frame.ts';
import { BUILT_IN_CORPUS_ID } from '../corpus/corpus.ts';
import { allFinite, type NamedArrays } from '../support/arrays.ts';
import { InputError } from '../support/errors.ts';
import { readSafetensors, writeSafetensors } from '../support/safetensors.ts';
import { figure } from '../support/wording.ts';
import { corpusId } from './corpus-id.ts';
import { withoutText } from './history.ts';
import type { Checkpoint, History, SavedRun } from './record.ts';
import { fromJsonBytes, toJsonBytes, tryJsonBytes } from '../support/json.ts';
import {
  corpusSchema,
  FORMAT,
  historySchema,
  manifestSchema,
  VERSION,
  versionSchema,
  vocabularySchema,
} from './run-schema.ts';
import { isZip, unzip } from '../support/zip.ts';

const MEGABYTE = 2 ** 20;
/** The largest buffer that every engine will allocate. */
const MAX_FILE_BYTES = 2000 * MEGABYTE;

const MAX_ENTRY_BYTES = {
  'manifest.json': MEGABYTE,
  'weights.safetensors': 700 * MEGABYTE,
  'optimiser.safetensors': 1400 * MEGABYTE,
  'vocabulary.json': 32 * MEGABYTE,
  'history.json': 64 * MEGABYTE,
  'maps.safetensors': 256 * MEGABYTE,
  'corpus.json': 500 * MEGABYTE,
};

type EntryName = keyof typeof MAX_ENTRY_BYTES;

/** Called before a file is read into memory. */
export function checkRunFileSize(bytes: number, file: string): void {
  if (bytes <= MAX_FILE_BYTES) return;
  throw new InputError(
    `${file} is too large: it has ${megabytes(bytes)}, and a run file has at most ${megabytes(MAX_FILE_BYTES)}.`,
  );
}

/** Without its corpus a run also sheds the sentences on its maps. Its vocabulary stays. */
export function writeRunFile(
  { record, checkpoint, history, corpus }: SavedRun,
  { withCorpus = true } = {},
): Uint8Array<ArrayBuffer> {
  const builtIn = record.corpus.id === BUILT_IN_CORPUS_ID;
  const { sample, losses, frames } = withCorpus || builtIn ? history : withoutText(history);
  const { step, random, method, pins } = checkpoint;
  const { counters } = method;
  const entries: Partial<Record<EntryName, Uint8Array>> = {
    'manifest.json': toJsonBytes(
      { format: FORMAT, version: VERSION, run: record, step, random, counters, pins },
      2,
    ),
    'weights.safetensors': writeSafetensors(method.weights),
    'optimiser.safetensors': writeSafetensors(method.optimiser),
    'vocabulary.json': toJsonBytes(method.vocabulary),
    'history.json': toJsonBytes({
      sample,
      losses,
      frames: frames.map((frame) => ({ ...frame, maps: undefined })),
    }),
    'maps.safetensors': writeSafetensors(mapsAsTensors(frames)),
    ...(withCorpus && corpus && !builtIn && { 'corpus.json': toJsonBytes(corpus) }),
  };

  const zip: Zippable = {};
  for (const [name, bytes] of Object.entries(entries)) {
    if (bytes.length > MAX_ENTRY_BYTES[name as EntryName]) {
      throw new InputError(`This run is too large for a run file: its ${name} would not fit.`);
    }
    // Floats barely compress, and trying would be most of the time that a save takes.
    zip[name] = [bytes, { level: name.endsWith('.json') ? 1 : 0 }];
  }
  return zipSync(zip) as Uint8Array<ArrayBuffer>;
}

/** `file` is what messages call it. */
export function readRunFile(zip: Uint8Array, file: string): SavedRun {
  checkRunFileSize(zip.length, file);
  const entry = (name: EntryName): Uint8Array | null => readEntry(zip, file, name);
  const required = (name: EntryName): Uint8Array =>
    entry(name) ?? refuse(`${file} is damaged: it has no ${name}.`);
  const tensors = (name: EntryName): NamedArrays =>
    readSafetensors(required(name), `${name} in ${file}`);
  const json = <T>(name: EntryName, schema: z.ZodType<T>, bytes = required(name)): T => {
    const { data, error } = schema.safeParse(tryJsonBytes(bytes));
    if (!error) return data;
    const [issue] = error.issues;
    if (issue.code === 'unrecognized_keys') {
      refuse(`${file} comes from a newer Unbraid: this release has no setting "${issue.keys[0]}".`);
    }
    return refuse(`${file} is damaged: ${[name, ...issue.path].join(' > ')}: ${issue.message}.`);
  };

  checkVersion(isZip(zip) ? entry('manifest.json') : null, file);
  const { run: record, step, random, counters, pins } = json('manifest.json', manifestSchema);
  const corpusBytes = entry('corpus.json');
  const saved: SavedRun = {
    record,
    checkpoint: {
      step,
      random,
      method: {
        weights: tensors('weights.safetensors'),
        optimiser: tensors('optimiser.safetensors'),
        vocabulary: json('vocabulary.json', vocabularySchema),
        counters,
      },
      ...(pins && { pins }),
    },
    history: withMaps(json('history.json', historySchema), tensors('maps.safetensors'), file),
    corpus: corpusBytes && json('corpus.json', corpusSchema, corpusBytes),
  };
  const fault = inconsistencyOf(saved);
  return fault ? refuse(`${file} is damaged: ${fault}.`) : saved;
}

export interface Place {
  id?: string;
  step?: number;
}

/** Which run a file of any version holds, and how far it is. Null for any other file. */
export function placeOfRun(zip: Uint8Array): Place | null {
  try {
    const manifest = fromJsonBytes<Place & { run?: Place }>(
      readEntry(zip, '', 'manifest.json') ?? new Uint8Array(),
    );
    versionSchema.parse(manifest);
    return { id: manifest.run?.id, step: manifest.step };
  } catch {
    return null;
  }
}

/** Null if the zip has no such entry. */
function readEntry(zip: Uint8Array, file: string, entry: EntryName): Uint8Array | null {
  const most = MAX_ENTRY_BYTES[entry];
  const entries = unzip(zip, file, (name, size) => {
    if (name === entry && size > most) {
      refuse(
        `${file} is too large: its ${entry} would take ${megabytes(size)}, and the limit is ${megabytes(most)}.`,
      );
    }
    return name === entry;
  });
  return entries.get(entry) ?? null;
}

function megabytes(bytes: number): string {
  return `${figure(Math.ceil(bytes / MEGABYTE))} MB`;
}

function refuse(message: string): never {
  throw new InputError(message);
}

function checkVersion(manifest: Uint8Array | null, file: string): void {
  const { data } = versionSchema.safeParse(manifest && tryJsonBytes(manifest));
  if (!data) refuse(`${file} is not an Unbraid run file.`);
  if (data.version > VERSION) {
    refuse(
      `${file} comes from a newer Unbraid: it is version ${data.version} of the run file, and this release reads up to ${VERSION}.`,
    );
  }
}

function inconsistencyOf({ record, checkpoint, history, corpus }: SavedRun): string | null {
  const styles = record.corpus.styles.length;
  if (checkpoint.step > record.settings.steps) return 'its step lies past the end of the run';
  if (corpus && corpusId(corpus) !== record.corpus.id) {
    return 'its corpus is not the one that it was trained on';
  }
  if (
    history.sample.some(({ style }) => style >= styles) ||
    history.frames.some(({ rewrites }) => rewrites.some(({ to }) => to >= styles))
  ) {
    return 'its history names a style that its corpus lacks';
  }
  return faultOfCheckpoint(checkpoint);
}

/** Whether the weights fit the settings, and which counters there must be, only the model knows. */
function faultOfCheckpoint({ step, random, method }: Checkpoint): string | null {
  const { weights, optimiser, counters } = method;
  for (const [name, { data }] of Object.entries({ ...weights, ...optimiser })) {
    if (!allFinite(data)) return `${name} holds values that are not finite`;
  }
  for (const [name, { shape, data }] of Object.entries(optimiser)) {
    const weight = name.replace(/\.\w+$/, '');
    if (shape.join() !== weights[weight]?.shape.join()) {
      return `the optimiser's ${name} does not have the shape of its weight`;
    }
    if (name.endsWith('variances') && data.some((x) => x < 0)) return `${name} is negative`;
  }
  if (Object.keys(counters).length === 0) return 'it has no counters';
  // A step draws at least one batch, and moves the encoder at most once.
  if (counters.batches < step || counters.encoderSteps > step) {
    return `its counters do not fit step ${step}`;
  }
  // The generator never reaches this state, and would never leave it.
  return random.every((word) => word === 0) ? 'its random state is all zeros' : null;
}

function mapsAsTensors(frames: Frame[]): NamedArrays {
  const tensors: NamedArrays = {};
  for (const { step, maps } of frames) {
    for (const [space, map] of Object.entries(maps)) {
      if (!map) continue;
      const points = map.confidence.length;
      tensors[`${step}/${space}/positions`] = { shape: [points, 2], data: map.positions };
      tensors[`${step}/${space}/confidence`] = { shape: [points], data: map.confidence };
      if (map.principal) {
        tensors[`${step}/${space}/principal`] = { shape: [points, 2], data: map.principal };
      }
    }
  }
  return tensors;
}

function withMaps(
  history: z.infer<typeof historySchema>,
  tensors: NamedArrays,
  file: string,
): History {
  const points = history.sample.length;
  const mapOf = (step: number, space: string): SpaceMap => {
    const positions = tensors[`${step}/${space}/positions`]?.data;
    const confidence = tensors[`${step}/${space}/confidence`]?.data;
    const principal = tensors[`${step}/${space}/principal`]?.data;
    const fits = [positions, principal ?? positions].every((xy) => xy?.length === 2 * points);
    if (fits && confidence?.length === points) {
      return { positions, ...(principal && { principal }), confidence };
    }
    return refuse(`${file} is damaged: the ${space} map of step ${step} does not fit its sample.`);
  };
  const frames = history.frames.map((frame) => ({
    ...frame,
    maps: {
      style: frame.scores.style && mapOf(frame.step, 'style'),
      content: mapOf(frame.step, 'content'),
    },
  }));
  return { ...history, frames };
}
