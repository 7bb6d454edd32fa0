/** Deleting, which can be undone for as long as its notice is up. */
import { BUILT_IN_CORPUS_ID } from '../corpus/corpus.ts';
import { InputError } from '../support/errors.ts';
import { measureStorage } from './browser.ts';
import { pause } from './driver.ts';
import { askStorage } from './storage/client.ts';
import { select } from './new-runs.ts';
import { drop, refresh, updateStored } from './roster.ts';
import { unsaved } from './saving.ts';
import { findRun, inBackground, notify, runOf, studioStore } from './store.ts';
import { announce, claim } from './tabs.ts';

export async function removeRun(id: string): Promise<void> {
  const { name } = runOf(id).record;
  await pause(id);
  const release = await claim(id);
  if (!release) throw new InputError(`"${name}" is training in another tab. Pause it there first.`);
  await updateStored(id, { deletedAt: Date.now() }).finally(release);
  unsaved.delete(id);
  drop(id);
  select(studioStore.getState().selectedId);

  const undo = async (): Promise<void> => {
    await updateStored(id, { deletedAt: null });
    await refresh();
    if (!findRun(id)) throw new InputError(`"${name}" is gone: its room was needed.`);
    select(id);
  };
  // Undo dismisses the notice too. Purging comes after it, and spares a run that is restored.
  const purge = (): void =>
    void setTimeout(() => inBackground(askStorage('purge', id).then(() => measureStorage())));
  const action = { label: 'Undo', run: () => inBackground(undo()) };
  notify({ tone: 'info', text: `Deleted "${name}".`, action }, purge);
}

export async function removeCorpus(id: string): Promise<void> {
  if (id === BUILT_IN_CORPUS_ID) throw new InputError('The built-in corpus cannot be deleted.');
  const users = studioStore.getState().runs.filter(({ record }) => record.corpus.id === id);
  if (users.length > 0) {
    const names = users.map(({ record }) => `"${record.name}"`).join(', ');
    throw new InputError(`This corpus is needed by ${names}. Delete those runs first.`);
  }
  const name = studioStore.getState().corpora.find((corpus) => corpus.id === id)?.name;
  // A damaged corpus cannot be read, and must still be deletable.
  const json = await askStorage('corpusJson', id).catch(() => null);
  await changeCorpora(askStorage('deleteCorpus', id));
  const undo = (): void => inBackground(changeCorpora(askStorage('addCorpusJson', json!)));
  notify({
    tone: 'info',
    text: `Deleted "${name}".`,
    ...(json && { action: { label: 'Undo', run: undo } }),
  });
}

export async function changeCorpora<T>(change: Promise<T>): Promise<T> {
  const result = await change;
  await refresh();
  announce({ type: 'changed' });
  return result;
}
