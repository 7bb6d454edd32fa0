/** The corpus on its way in: its files, the user's corrections, and what the reader made of them. */
import { create } from 'zustand';
import type { CatalogueEntry } from '../../corpus/catalogue.ts';
import type { CorpusCheck } from '../../corpus/check/check.ts';
import type { Corrections, FileCorrection } from '../../corpus/corrections.ts';
import { SAVED_RUN, type Remedy } from '../../corpus/log.ts';
import type { GivenFile } from '../../storage/given-files.ts';
import type { CorpusSummary } from '../../storage/record.ts';
import { ImporterClient } from '../../studio/importer/client.ts';
import type { PageFile, ShortReading } from '../../studio/importer/service.ts';
import type { Notice } from '../../studio/state.ts';
import { isCancellation } from '../../studio/store.ts';
import { studio, studioStore } from '../../studio/studio.ts';
import { InputError, messageOf } from '../../support/errors.ts';
import type { Progress } from '../../support/progress.ts';
import { listed } from '../../support/wording.ts';
import { attempt } from '../kit/index.ts';
import { navigate } from '../route.ts';
import { belongTogether, besideTheirNamesakes } from './joining.ts';
import { storedChecks } from './stored-checks.ts';

interface NewCorpus {
  files: PageFile[];
  corrections: Corrections;
  /** The pairing was given up to get past a fault in the files, so it goes when they are mended. */
  isPairingWaived: boolean;
  /** Where the files are from, if from the catalogue. */
  entry: CatalogueEntry | null;
  /** As typed; null leaves it to the reader. */
  name: string | null;
  /** The last one, which stays in view while the next is read. */
  reading: ShortReading | null;
  /** This stays too, or the page would jump under the control in use. */
  check: CorpusCheck | null;
  /** The check is of the files and corrections as they now are. */
  isChecked: boolean;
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
  isPairingWaived: false,
  entry: null,
  name: null,
  reading: null,
  check: null,
  isChecked: false,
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
let running: Promise<void> | null = null;

/** Does `job` in place of whatever the worker is doing. */
function startJob(job: () => Promise<void>): void {
  if (running) importer.cancel();
  withdrawOffer();
  useNewCorpus.setState({ failure: null, shownId: null, isChecked: false });
  const done = job()
    .catch((error: unknown) => {
      if (isCancellation(error)) return;
      useNewCorpus.setState({ failure: messageOf(error), progress: null });
    })
    .finally(() => {
      if (running === done) running = null;
    });
  running = done;
}

async function readAndCheck(): Promise<void> {
  const { files, corrections } = useNewCorpus.getState();
  begin('Reading');
  const reading = await importer.peer.call('read', { files, corrections }, { onProgress });
  if (files.length === 1 && reading.files[0]?.skipped === SAVED_RUN) {
    discard();
    return openRuns(files);
  }
  useNewCorpus.setState({ reading, progress: null });
  const check = reading.preview && (await importer.peer.call('check', undefined));
  useNewCorpus.setState({ check, isChecked: true });
}

function readWith(changes: Partial<NewCorpus>): void {
  useNewCorpus.setState(changes);
  startJob(readAndCheck);
}

function openRuns(files: readonly GivenFile[]): void {
  navigate('train');
  for (const { file } of files) attempt(async () => studio.select(await studio.importRun(file)));
}

let offer: Notice['action'];

/** Says what became of the files that were in the preview, and offers to read others instead. */
function offerOtherwise(text: string, label: string, otherwise: NewCorpus): void {
  offer = { label, run: () => readWith(otherwise) };
  studio.notify({ tone: 'info', text, action: offer });
}

/** Once the user has gone on, taking up the offer would undo their work. */
function withdrawOffer(): void {
  const notice = offer && studioStore.getState().notices.find(({ action }) => action === offer);
  if (notice) studio.dismiss(notice.id);
}

/** What was given up because of a fault in these files is tried again. */
function afterMending({ corrections, isPairingWaived }: NewCorpus, paths: string[]): Corrections {
  const rules = corrections.rules?.filter(
    ({ files, skip, unpair }) => !unpair && !(skip && paths.includes(files.slice(1))),
  );
  return { ...corrections, rules, ...(isPairingWaived && { pairing: undefined }) };
}

/** A file with the path of one that is there already is taken to be that one, mended. */
export function addFiles(added: GivenFile[]): void {
  const earlier = useNewCorpus.getState();
  const namesakes = earlier.files.filter(({ path }) => added.some((file) => file.path === path));
  const files = [...earlier.files.filter((file) => !namesakes.includes(file)), ...added];
  if (namesakes.length === 0) return readWith({ files });
  const paths = namesakes.map(({ path }) => path);
  readWith({ files, corrections: afterMending(earlier, paths) });
  const text = `The new ${listed(paths, 3)} took the place of the old.`;
  offerOtherwise(text, 'Keep both', withAlso(earlier, added));
}

function withAlso(earlier: NewCorpus, added: GivenFile[]): NewCorpus {
  const files = [...earlier.files, ...besideTheirNamesakes(added, earlier.files)];
  return { ...earlier, files, isStoring: false };
}

/** New files start a new corpus, unless they belong with those in the preview. */
export function receive(given: GivenFile[]): void {
  if (given.length === 0) throw new InputError('There are no files in that, or only hidden ones.');
  if (given.every(({ path }) => /\.unbraid$/i.test(path))) return openRuns(given);
  navigate('data');
  const earlier = useNewCorpus.getState();
  const alone = { ...EMPTY, files: given };
  if (earlier.files.length === 0) return readWith(alone);
  const paths = new Set(earlier.files.map(({ path }) => path));
  if (given.every(({ path }) => paths.has(path))) return addFiles(given);

  const together = withAlso(earlier, given);
  if (belongTogether(earlier.files, earlier.reading, given)) {
    readWith(together);
    // The second style that was asked for needs no remark.
    if (earlier.reading?.stylesAsRead.length === 1) return;
    offerOtherwise('The new files joined those in the preview.', 'Read them alone', alone);
  } else {
    readWith(alone);
    const text = 'The new files took the place of those in the preview.';
    offerOtherwise(text, 'Read them together', together);
  }
}

/** Pasted text stands as a file. Its style is kept out of the name, which the reader would interpret. */
export function pastedFile(text: string, style = ''): PageFile {
  const pasted = { path: 'pasted', file: new Blob([text]), style: style.trim() };
  return besideTheirNamesakes([pasted], useNewCorpus.getState().files)[0];
}

export function fetchEntry(entry: CatalogueEntry): void {
  useNewCorpus.setState({
    ...EMPTY,
    entry,
    name: entry.title,
    corrections: entry.corrections ?? {},
  });
  startJob(async () => {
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
  if (changes.pairing) useNewCorpus.setState({ isPairingWaived: false });
  readWith({ corrections: { ...useNewCorpus.getState().corrections, ...changes } });
}

/** A null path means every file. */
export function correctFile(path: string | null, changes: FileCorrection): void {
  const { rules = [] } = useNewCorpus.getState().corrections;
  correct({ rules: [...rules, { files: path === null ? '*' : `/${path}`, ...changes }] });
}

export function applyRemedy({ corrections: { skip, unpair, ...changes } }: Remedy): void {
  if (skip !== undefined) correctFile(skip, { skip: true });
  else if (unpair !== undefined) correctFile(unpair, { unpair: true });
  else correct(changes);
  if (changes.pairing === 'none') useNewCorpus.setState({ isPairingWaived: true });
}

export function undoCorrections(): void {
  const corrections = useNewCorpus.getState().entry?.corrections ?? {};
  readWith({ corrections, isPairingWaived: false });
}

/** Corrections that took work are kept, to be read again. */
export function cancel(): void {
  if (!useNewCorpus.getState().reading) return discard();
  importer.cancel();
  useNewCorpus.setState({ progress: null, failure: 'The reading was cancelled.' });
}

export function discard(): void {
  importer.cancel();
  withdrawOffer();
  useNewCorpus.setState(EMPTY);
}

export function show(shownId: string | null): void {
  useNewCorpus.setState({ shownId });
}

/**
 * Stores the corpus and gives its id, or null if a last correction has left none to store. If
 * storage refuses, the preview stays.
 */
export async function store(): Promise<string | null> {
  const { files } = useNewCorpus.getState();
  const isCurrent = (): boolean => useNewCorpus.getState().files === files;
  useNewCorpus.setState({ isStoring: true });
  try {
    // The click itself may have ended the typing of a correction, which is still being read.
    await running;
    const { name: typed, reading, check, entry, isChecked } = useNewCorpus.getState();
    if (!isCurrent() || !isChecked || !reading?.preview || !check) return null;
    begin('Storing');
    const name = typed?.trim() || reading.preview.name;
    const source = entry ? { credit: entry.credit, terms: entry.terms } : undefined;
    const { corpora } = studioStore.getState();
    const id = await studio.addCorpusJson(await importer.peer.call('take', { name, source }));
    const twin = corpora.find((corpus) => corpus.id === id);
    if (twin) {
      sayStoredAlready(twin, name);
      storedChecks.delete(id);
    } else storedChecks.set(id, { preview: { ...reading.preview, source }, check });
    if (isCurrent()) {
      discard();
      show(id);
    }
    return id;
  } finally {
    useNewCorpus.setState({ isStoring: false, ...(isCurrent() && { progress: null }) });
  }
}

function sayStoredAlready({ id, name }: CorpusSummary, newName: string): void {
  const rename = { label: `Call it "${newName}"`, run: () => studio.renameCorpus(id, newName) };
  const text = `This corpus is here already, as "${name}".`;
  studio.notify({ tone: 'info', text, ...(newName !== name && { action: rename }) });
}
