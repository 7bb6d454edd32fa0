/** Deleting, which can be undone for as long as its notice is up. */
import { BUILT_IN_CORPUS_ID } from '../corpus/corpus.ts';
import { InputError } from '../support/errors.ts';
import type { Parts, RunList } from './run-list.ts';

export class Removal {
  /** The corpus of each run that can still be restored, with its text if it was deleted since. */
  readonly #needed = new Set<{ corpusId: string; json: Uint8Array | null }>();

  constructor(
    private readonly parts: Parts,
    private readonly runs: RunList,
  ) {}

  /** The run must have been paused. */
  async removeRun(id: string): Promise<void> {
    const { store, tabs, storage } = this.parts;
    const { record, reports } = store.run(id);
    const { name, corpus } = record;
    const release = await tabs.claim(id);
    if (!release)
      throw new InputError(`"${name}" is training in another tab. Pause it there first.`);
    await this.runs.updateRow(id, { deletedAt: Date.now() }).finally(release);
    this.runs.drop(id);
    const hadCorpus = store.hasCorpus(corpus.id);
    const need = { corpusId: corpus.id, json: null as Uint8Array | null };
    this.#needed.add(need);

    const undo = async (): Promise<void> => {
      await this.runs.updateRow(id, { deletedAt: null });
      await this.runs.refresh();
      if (!store.find(id)) throw new InputError(`"${name}" is gone: its room was needed.`);
      store.dispatch(id, { type: 'reported', reports });
      if (need.json && !store.hasCorpus(corpus.id)) await this.#restoreCorpus(need.json);
      if (hadCorpus && !store.hasCorpus(corpus.id)) {
        store.warn(`"${name}" is back, but its corpus is gone. Add its files under Data to go on.`);
      }
      this.runs.select(id);
    };
    const purge = (): void => {
      this.#needed.delete(need);
      store.inBackground(storage.ask('purge', id).then(() => storage.measure()));
    };
    store.notify({
      tone: 'info',
      text: `Deleted "${name}".`,
      action: { label: 'Undo', run: undo },
      // Undo dismisses the notice too. Purging comes after it, and spares a run that is restored.
      onDismiss: () => setTimeout(purge),
    });
  }

  async removeCorpus(id: string): Promise<void> {
    const { store, storage } = this.parts;
    if (id === BUILT_IN_CORPUS_ID) throw new InputError('The built-in corpus cannot be deleted.');
    const users = store.state.runs.filter(({ record }) => record.corpus.id === id);
    if (users.length > 0) {
      const names = users.map(({ record }) => `"${record.name}"`).join(', ');
      throw new InputError(`This corpus is needed by ${names}. Delete those runs first.`);
    }
    const name = store.state.corpora.find((corpus) => corpus.id === id)?.name;
    // A damaged corpus cannot be read, and must still be deletable.
    const json = await storage.ask('corpusJson', id).catch(() => null);
    await this.runs.changeCorpora(storage.ask('deleteCorpus', id));
    for (const need of this.#needed) if (need.corpusId === id) need.json = json;
    store.notify({
      tone: 'info',
      text: `Deleted "${name}".`,
      ...(json && { action: { label: 'Undo', run: () => this.#restoreCorpus(json) } }),
    });
  }

  #restoreCorpus(json: Uint8Array): Promise<string> {
    return this.runs.changeCorpora(this.parts.storage.ask('addCorpusJson', json));
  }
}
