/** The library's `train` and `openRun`, and the run that they give. */
import { platform } from '#platform';
import { z } from 'zod';
import { SPLITS } from '../corpus/corpus.ts';
import { RecoveringRun } from '../engine/recovering.ts';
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
  onNotice: callback<OpenOptions['onNotice']>(),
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
  const { corpus, preset, settings, name, backend, threads, onNotice, ...training } = chosen;
  const state = await newRun({ preset, changes: settings, name }, corpus);
  const opened = await RecoveringRun.open(state, { backend, threads, onNotice, ...watch });
  const run = forUsers(opened, onNotice);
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
  return forUsers(await RecoveringRun.open(state, { ...where, ...watch }), where.onNotice, own);
}

async function bytesOf(source: z.infer<typeof runFile>, name: string): Promise<Uint8Array> {
  if (typeof source === 'string') return platform.readBytes(source, checkRunFileSize);
  if (source instanceof Uint8Array) return source;
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  checkRunFileSize(source.size, name);
  return new Uint8Array(await source.arrayBuffer());
}

function forUsers(
  opened: RecoveringRun,
  onNotice: OpenOptions['onNotice'],
  own: OwnLosses = {},
): Run {
  // The caller gets copies of these and of frames, and may do as it likes with them.
  const { settings, corpus } = structuredClone(opened.current.record);
  const stateNow = (): Promise<ReturnType<EngineRun['stateAt']>> =>
    opened.use(async (run) => run.stateAt(await run.checkpoint()));
  return {
    get step() {
      return opened.step;
    },
    get losses() {
      return [...(opened.current.record.ownLosses ?? [])];
    },
    styles: corpus.styles,
    settings: settings as Run['settings'],
    async train(options) {
      const [{ steps, frames, onFrame, losses: given }, watch] = OPTIONS.goOn(options);
      const losses = (own = given ?? own);
      await opened.train(() => ({
        losses,
        until: steps,
        frames,
        onFrame: (frame) => onFrame?.(structuredClone(frame)),
        ...watch,
      }));
    },
    async fork(options) {
      const [{ settings: changes, name }, watch] = OPTIONS.fork(options);
      if (!opened.current.corpus)
        throw new InputError('This run was saved without its corpus, so it cannot be forked.');
      const fork = forkedRun(await stateNow(), { changes, name });
      return forUsers(await RecoveringRun.open(fork, { onNotice, ...watch }), onNotice, own);
    },
    async encode(texts, options) {
      const [, watch] = OPTIONS.encode(options);
      const given = checked('texts', sentences, texts);
      return asLists(await opened.use((run) => run.encode(given, watch)));
    },
    async rewrite(texts, options) {
      const [wanted, watch] = OPTIONS.rewrite(options);
      const target = targetOf(wanted, opened.current.record.corpus.styles);
      const given = checked('texts', sentences, texts);
      return opened.use((run) => run.rewrite(given, target, wanted.beam, watch));
    },
    async evaluate(options) {
      const [chosen, watch] = OPTIONS.evaluate(options);
      return opened.use((run) => run.evaluate(chosen, watch));
    },
    async save(options) {
      const [{ withCorpus }] = OPTIONS.save(options);
      return opened.use(async (run) => run.fileAt(await run.checkpoint(), withCorpus));
    },
    async export(as, options) {
      const kind = checked('kind', z.enum(EXPORT_KINDS), as);
      const [chosen, watch] = OPTIONS.export(options);
      return asBytes(
        kind === 'vectors'
          ? await opened.use((run) =>
              vectorFiles(run.corpus, (texts) => run.encode(texts, watch), chosen),
            )
          : await exportFiles(await stateNow(), kind, chosen),
      );
    },
    dispose: () => opened.dispose(),
  };
}
