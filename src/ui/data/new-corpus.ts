/** The corpus on its way in: its files, the user's corrections, and what the reader made of them. */
import { create } from 'zustand';
import type { CatalogueEntry } from '../../corpus/catalogue.ts';
import type { CorpusCheck } from '../../corpus/check/check.ts';
import type { Corrections, FileCorrection } from '../../corpus/corrections.ts';
import { SAVED_RUN, type Remedy } from '../../corpus/log.ts';
import type { GivenFile } from '../../storage/given-files.ts';
import { ImporterClient } from '../../studio/importer/client.ts';
import type { PageFile, ShortReading } from '../../studio/importer/service.ts';
import { isCancellation } from '../../studio/store.ts';
import { studio } from '../../studio/studio.ts';
import { InputError, messageOf } from '../../support/errors.ts';
import type { Progress } from '../../support/progress.ts';
import { attempt } from '../kit/index.ts';
import { navigate } from '../route.ts';
import { storedChecks } from './stored-checks.ts';

interface NewCorpus {
  files: PageFile[];
  corrections: Corrections;
  /** Where the files are from, if from the catalogue. */
  entry: CatalogueEntry | null;
  /** As typed; null leaves it to the reader. */
  name: string | null;
  /** The last one, which stays in view while the next is read. */
  reading: ShortReading | null;
  check: CorpusCheck | null;
  progress: Progress | null;
  isStoring: boolean;
  /** Why there is no reading, where the reader could not even begin one. */
  failure: string | null;
  /** The stored corpus in view, which hides all the above. */
  shownId: string | null;
}

const EMPTY: NewCorpus = {
  files: [],
  corrections: {},
  entry: null,
  name: null,
  reading: null,
  check: null,
  progress: null,
  isStoring: false,
  failure: null,
  shownId: null,
};

export const useNewCorpus = create<NewCorpus>(() => EMPTY);

export const isBegun = ({ files, entry }: NewCorpus): boolean => files.length > 0 || entry !== null;

const importer = new ImporterClient();
const onProgress = (progress: Progress): void => useNewCorpus.setState({ progress });
const begin = (task: string): void => onProgress({ task, done: 0, total: 0 });
let jobs = 0;

/** Does `job` in place of whatever the worker is doing. */
async function startJob(job: () => Promise<void>): Promise<void> {
  if (jobs++ > 0) importer.cancel();
  useNewCorpus.setState({ failure: null, shownId: null });
  try {
    await job();
  } catch (error) {
    if (!isCancellation(error))
      useNewCorpus.setState({ failure: messageOf(error), progress: null });
  } finally {
    jobs--;
  }
}

async function readAndCheck(): Promise<void> {
  const { files, corrections } = useNewCorpus.getState();
  begin('Reading');
  const reading = await importer.peer.call('read', { files, corrections }, { onProgress });
  if (files.length === 1 && reading.files[0]?.skipped === SAVED_RUN) {
    discard();
    return openRuns(files);
  }
  // The last check stays in view meanwhile, or the page would jump under the control in use.
  useNewCorpus.setState({ reading, progress: null, ...(reading.problem && { check: null }) });
  if (reading.preview)
    useNewCorpus.setState({ check: await importer.peer.call('check', undefined) });
}

function readWith(changes: Partial<NewCorpus>): void {
  useNewCorpus.setState(changes);
  void startJob(readAndCheck);
}

function openRuns(files: readonly GivenFile[]): void {
  navigate('train');
  for (const { file } of files) attempt(async () => studio.select(await studio.importRun(file)));
}

/** A file with a name that is there already replaces it. */
export function addFiles(added: GivenFile[]): void {
  const paths = new Set(added.map(({ path }) => path));
  const kept = useNewCorpus.getState().files.filter(({ path }) => !paths.has(path));
  readWith({ files: [...kept, ...added] });
}

const tableEnding = (path: string): string | undefined =>
  /\.(csv|tsv|xlsx|jsonl?|parquet|tmx|zip)$/i.exec(path)?.[0];

/** Whether a file is a mended one of those in hand, or the second style that they lack. */
function belongsWith({ files, reading }: NewCorpus, { path }: GivenFile): boolean {
  if (files.some((file) => file.path === path)) return true;
  return reading?.stylesAsRead.length === 1 && tableEnding(path) === tableEnding(files[0].path);
}

/** New files start a new corpus, but for a single one that belongs with the last. */
export function receive(given: GivenFile[]): void {
  if (given.length === 0) throw new InputError('There are no files in that, or only hidden ones.');
  if (given.every(({ path }) => /\.unbraid$/i.test(path))) return openRuns(given);
  navigate('data');
  const earlier = useNewCorpus.getState();
  if (given.length === 1 && belongsWith(earlier, given[0])) return addFiles(given);
  readWith({ ...EMPTY, files: given });
  if (!earlier.reading?.preview) return;
  const join = (): void => {
    useNewCorpus.setState(earlier);
    addFiles(given);
  };
  studio.notify({
    tone: 'info',
    text: 'The new files took the place of those in the preview.',
    action: { label: 'Read them together', run: join },
  });
}

/** Pasted text stands as a file. Its style is kept out of the name, which the reader would interpret. */
export function pastedFile(text: string, style = ''): PageFile {
  const taken = new Set(useNewCorpus.getState().files.map(({ path }) => path));
  let path = 'pasted';
  for (let copy = 2; taken.has(path); copy++) path = `pasted ${copy}`;
  return { path, file: new Blob([text]), style: style.trim() };
}

export function fetchEntry(entry: CatalogueEntry): void {
  useNewCorpus.setState({
    ...EMPTY,
    entry,
    name: entry.title,
    corrections: entry.corrections ?? {},
  });
  void startJob(async () => {
    begin('Downloading');
    useNewCorpus.setState({ files: await importer.peer.call('download', entry, { onProgress }) });
    await readAndCheck();
  });
}

export function retry(): void {
  const { entry, files } = useNewCorpus.getState();
  if (entry && files.length === 0) fetchEntry(entry);
  else readWith({});
}

export function correct(changes: Corrections): void {
  readWith({ corrections: { ...useNewCorpus.getState().corrections, ...changes } });
}

/** A null path means every file. With other columns come other styles, so those start afresh. */
export function correctFile(path: string | null, changes: FileCorrection): void {
  const { rules = [] } = useNewCorpus.getState().corrections;
  const files = path === null ? '*' : `/${path}`;
  const afresh = 'labelColumn' in changes || 'style' in changes || 'header' in changes;
  correct({
    rules: [...rules, { files, ...changes }],
    ...(afresh && { cuts: [], renames: [], dropStyles: [] }),
  });
}

export function applyRemedy({ corrections: { skip, unpair, ...changes } }: Remedy): void {
  if (skip !== undefined) correctFile(skip, { skip: true });
  else if (unpair !== undefined) correctFile(unpair, { unpair: true });
  else correct(changes);
}

export function undoCorrections(): void {
  readWith({ corrections: useNewCorpus.getState().entry?.corrections ?? {} });
}

/** Corrections that took work are kept, to be read again. */
export function cancel(): void {
  if (!useNewCorpus.getState().reading) return discard();
  importer.cancel();
  useNewCorpus.setState({ progress: null, failure: 'The reading was cancelled.' });
}

export function discard(): void {
  importer.cancel();
  useNewCorpus.setState(EMPTY);
}

export function show(shownId: string | null): void {
  useNewCorpus.setState({ shownId });
}

/** Stores the corpus as previewed, and gives its id. If storage refuses, the preview stays. */
export async function store(): Promise<string> {
  const { name, reading, files } = useNewCorpus.getState();
  const isCurrent = (): boolean => useNewCorpus.getState().files === files;
  useNewCorpus.setState({ isStoring: true });
  begin('Storing');
  try {
    const json = await importer.peer.call('take', name?.trim() || reading!.preview!.name);
    const id = await studio.addCorpusJson(json);
    if (isCurrent()) {
      const { check } = useNewCorpus.getState();
      if (check) storedChecks.set(id, { preview: reading!.preview!, check });
      discard();
      show(id);
    }
    return id;
  } finally {
    useNewCorpus.setState({ isStoring: false, ...(isCurrent() && { progress: null }) });
  }
}
