/** The importer worker. It holds the corpus that was read last, and shows the page only a preview. */
import type { CatalogueEntry } from '../../corpus/catalogue.ts';
import { checkCorpus, type CorpusCheck } from '../../corpus/check/check.ts';
import { defaultLimits } from '../../methods/default-limits.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import type { Corrections } from '../../corpus/corrections.ts';
import type { Store } from '../../models/model.ts';
import { download } from '../../storage/catalogue-download.ts';
import type { Decoded } from '../../corpus/decode.ts';
import type { InputFile } from '../../corpus/input-file.ts';
import { previewOf, type Preview } from '../../corpus/preview.ts';
import { readCorpus, type Account, type Problem } from '../../corpus/read.ts';
import { readGivenFiles, type GivenFile } from '../../storage/given-files.ts';
import { fromJsonBytes, toJsonBytes } from '../../support/json.ts';
import { InputError } from '../../support/errors.ts';
import type { Watch } from '../../support/progress.ts';
import { SHORT_PATIENCE_MS, startHeartbeat } from '../rpc/heartbeat.ts';
import { moving, Peer, type Port } from '../rpc/peer.ts';

/** Parsing a large file is one long task, and the user can cancel it. */
const BUSY_PATIENCE_MS = 600_000;

/** Pasted text has the style that the user typed, which its path must not be searched for. */
export type PageFile = GivenFile & { style?: string };

/** A `Reading` as the page gets it. */
export type ShortReading = Account & { preview: Preview | null; problem: Problem | null };

export function serveImporter(port: Port): void {
  const page = new Peer<object>(port);
  page.serve(new Importer());
  startHeartbeat(page, (calls) => (calls > 0 ? BUSY_PATIENCE_MS : SHORT_PATIENCE_MS));
}

export class Importer {
  #corpus: Corpus | null = null;
  /** The files of a download that has not yet got to its end. */
  readonly #arrived = new Map<string, Uint8Array>();

  async download(entry: CatalogueEntry, watch: Watch): Promise<GivenFile[]> {
    const store: Store = {
      read: async (key) => this.#arrived.get(key) ?? null,
      write: async (key, bytes) => void this.#arrived.set(key, bytes),
    };
    const files = await download(entry, watch, undefined, { store });
    this.#arrived.clear();
    return files.map(({ path, bytes }) => ({ path, file: new Blob([bytes]) }));
  }

  async read(
    { files, corrections }: { files: PageFile[]; corrections: Corrections },
    watch: Watch,
  ): Promise<ShortReading> {
    this.#corpus = null;
    const styles = files.flatMap(({ path, style }) => (style ? { files: `/${path}`, style } : []));
    const { corpus, ...account } = await readCorpus(
      await readGivenFiles(files, watch),
      { ...corrections, lenient: true, rules: [...styles, ...(corrections.rules ?? [])] },
      watch,
    );
    this.#corpus = corpus;
    return { ...account, preview: corpus && previewOf(corpus) };
  }

  /** For a text file that is no corpus. The page does not load the decoder, which is large. */
  async decode(file: InputFile): Promise<Decoded | null> {
    return (await import('../../corpus/decode.ts')).decode(file);
  }

  check(): CorpusCheck {
    return checkCorpus(this.#held(), defaultLimits(this.#held()));
  }

  /** The corpus that was read, in the form in which it is stored. */
  take(about: Pick<Corpus, 'name' | 'source'>): Uint8Array {
    return moving(toJsonBytes({ ...this.#held(), ...about }));
  }

  /** For a corpus that is stored already. */
  examine({ json }: { json: Uint8Array }): { preview: Preview; check: CorpusCheck } {
    const corpus = fromJsonBytes<Corpus>(json);
    return { preview: previewOf(corpus), check: checkCorpus(corpus, defaultLimits(corpus)) };
  }

  #held(): Corpus {
    if (this.#corpus) return this.#corpus;
    throw new InputError('The reading was lost. Read the files again.');
  }
}
