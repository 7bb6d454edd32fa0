/** The library's `train` and `openRun`, and the run that they give. */
import { platform } from '#platform';
import { z } from 'zod';
import { SPLITS } from '../corpus/corpus.ts';
import { openLocally } from '../engine/local.ts';
import { targetOf } from '../engine/rewrite.ts';
import type { Run as EngineRun } from '../engine/run.ts';
import { forkedRun, newRun, savedRun } from '../engine/state.ts';
import { asLists } from '../engine/vector-lists.ts';
import type { SettingChanges } from '../methods/settings.ts';
import type { OwnLosses } from '../models/own-losses.ts';
import { exportFiles } from '../storage/export/index.ts';
import { EXPORT_KINDS, PANELS } from '../storage/export/kinds.ts';
import { vectorFiles } from '../storage/export/vectors.ts';
import { checkRunFileSize } from '../storage/run-file.ts';
import { corpusSchema } from '../storage/run-schema.ts';
import { InputError } from '../support/errors.ts';
import { asBytes } from '../support/files.ts';
import { callback, checked, optionsOf, withoutUndefined } from './arguments.ts';
import type { GoOnOptions, OpenOptions, Run, TrainOptions } from './types.ts';

const beam = z.int().min(1).max(16);
const losses = z.record(
  z.string().regex(/^\p{L}[\p{L}\p{N} _-]{0,39}$/u),
  callback<OwnLosses[string]>(),
  'each must be a function, under a name of up to 40 letters, digits, spaces and dashes',
);
const OPEN = {
  losses,
  corpus: corpusSchema.refine(
    ({ styles }) => styles.length > 1 && new Set(styles).size === styles.length,
    'it needs two styles or more, each with a name of its own',
  ),
  backend: z.enum(['auto', 'webgpu', 'wasm']),
  threads: z.int().min(1).max(64),
};
const GO_ON = {
  losses,
  steps: z.int().min(0),
  frames: z.int().min(0),
  onFrame: callback<GoOnOptions['onFrame']>(),
};
const FORK = {
  // The engine checks each setting, as it does for `--set`.
  settings: z.looseObject({}).transform((changes) => withoutUndefined(changes) as SettingChanges),
  name: z.string().min(1),
};
const OPTIONS = {
  train: optionsOf({ ...OPEN, ...GO_ON, ...FORK, preset: z.string() }),
  open: optionsOf(OPEN),
  goOn: optionsOf(GO_ON),
  fork: optionsOf(FORK),
  encode: optionsOf({}),
  rewrite: optionsOf({ to: z.string(), like: z.string(), sample: z.int().min(1), beam }),
  evaluate: optionsOf({
    split: z.enum(['valid', 'test']),
    limit: z.int().min(10),
    stepZero: z.boolean(),
    erasure: z.boolean(),
    extraProbes: z.boolean(),
    rewrites: z.boolean(),
    from: z.string().nullable(),
    to: z.string().nullable(),
    outputs: z.array(z.string()).nullable(),
    following: z.boolean(),
    rebuild: z.boolean(),
    target: z.enum(['style', 'sample']),
    beam: beam.nullable(),
    judge: z.boolean(),
    fluency: z.boolean(),
    wordVectors: z.string().nullable(),
  }),
  save: optionsOf({ withCorpus: z.boolean() }),
  export: optionsOf({ withText: z.boolean(), panel: z.enum(PANELS), split: z.enum(SPLITS) }),
};
const sentences = z.array(z.string());
const runFile = z.union(
  [z.string(), z.instanceof(Blob), z.instanceof(Uint8Array), z.instanceof(ArrayBuffer)],
  'it must be bytes, a Blob or a path',
);

export async function train(options: TrainOptions): Promise<Run> {
  const [chosen, watch] = OPTIONS.train(options);
  const { corpus, preset, settings, name, backend, threads, ...training } = chosen;
  const state = await newRun({ preset, changes: settings, name }, corpus);
  const run = forUsers(await openLocally(state, { backend, threads, ...watch }));
  await run.train({ ...training, ...watch }).catch(async (error: unknown) => {
    await run.dispose();
    throw error;
  });
  return run;
}

export async function openRun(file: unknown, options: OpenOptions): Promise<Run> {
  const [{ corpus, losses: own, ...where }, watch] = OPTIONS.open(options);
  const source = checked('file', runFile, file);
  const name =
    typeof source === 'string' ? source : source instanceof File ? source.name : 'This file';
  const state = await savedRun(await bytesOf(source, name), name, corpus);
  return forUsers(await openLocally(state, { ...where, ...watch }), own);
}

async function bytesOf(source: z.infer<typeof runFile>, name: string): Promise<Uint8Array> {
  if (typeof source === 'string') return platform.readBytes(source, checkRunFileSize);
  if (source instanceof Uint8Array) return source;
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  checkRunFileSize(source.size, name);
  return new Uint8Array(await source.arrayBuffer());
}

function forUsers(run: EngineRun, own: OwnLosses = {}): Run {
  // The caller gets copies of these and of frames, and may do as it likes with them.
  const { settings, corpus } = structuredClone(run.record);
  return {
    get step() {
      return run.step;
    },
    get losses() {
      return [...(run.record.ownLosses ?? [])];
    },
    styles: corpus.styles,
    settings: settings as Run['settings'],
    async train(options) {
      const [{ steps, frames, onFrame, losses: given }, watch] = OPTIONS.goOn(options);
      await run.train({
        losses: (own = given ?? own),
        until: steps,
        frames,
        onFrame: (frame) => onFrame?.(structuredClone(frame)),
        ...watch,
      });
    },
    async fork(options) {
      const [{ settings: changes, name }, watch] = OPTIONS.fork(options);
      if (!run.corpus)
        throw new InputError('This run was saved without its corpus, so it cannot be forked.');
      const fork = forkedRun(run.stateAt(await run.checkpoint()), { changes, name });
      return forUsers(await openLocally(fork, watch), own);
    },
    async encode(texts, options) {
      const [, watch] = OPTIONS.encode(options);
      return asLists(await run.encode(checked('texts', sentences, texts), watch));
    },
    async rewrite(texts, options) {
      const [wanted, watch] = OPTIONS.rewrite(options);
      const target = targetOf(wanted, run.record.corpus.styles);
      return run.rewrite(checked('texts', sentences, texts), target, wanted.beam, watch);
    },
    evaluate: async (options) => run.evaluate(...OPTIONS.evaluate(options)),
    async save(options) {
      const [{ withCorpus }] = OPTIONS.save(options);
      return run.fileAt(await run.checkpoint(), withCorpus);
    },
    async export(as, options) {
      const kind = checked('kind', z.enum(EXPORT_KINDS), as);
      const [chosen, watch] = OPTIONS.export(options);
      return asBytes(
        kind === 'vectors'
          ? await vectorFiles(run.corpus, (texts) => run.encode(texts, watch), chosen)
          : await exportFiles(run.stateAt(await run.checkpoint()), kind, chosen),
      );
    },
    dispose: () => run.dispose(),
  };
}
