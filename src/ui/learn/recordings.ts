/** Fetches a figure's recordings, and finds their sentences in a corpus that the user has. */
import { chooseSample } from '../../evaluation/sample.ts';
import type { SampleSentence } from '../../evaluation/frame.ts';
import { readRecording, type Recording } from '../../storage/recording.ts';
import { studio } from '../../studio/studio.ts';
import { InputError } from '../../support/errors.ts';

export async function fetchRecording(name: string, signal: AbortSignal): Promise<Recording> {
  try {
    const address = new URL(`../../../docs/results/${name}.recording`, import.meta.url);
    const response = await fetch(address, { signal });
    return readRecording(new Uint8Array(await response.arrayBuffer()));
  } catch {
    throw new InputError(
      'The recording could not be fetched. It is not kept for use offline, so check the connection.',
    );
  }
}

/** A corpus's id is a hash of its sentences, and they alone decide which are on the maps. */
export async function sentencesOf({ record }: Recording): Promise<SampleSentence[]> {
  return chooseSample(await studio.loadCorpus(record.corpus.id));
}
