/** Fetches the run file that a link names. */
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { causeOf, fetchBytes } from './download.ts';
import { checkRunFileSize } from './run-file.ts';

export async function downloadRunFile(url: URL, { signal, onProgress }: Watch): Promise<File> {
  const name = url.pathname.split('/').at(-1) || 'The run file';
  const bytes = await fetchBytes(url.href, {
    stallSeconds: 30,
    retrySeconds: [0.5, 2],
    signal,
    // GitHub compresses what it sends.
    startsAfresh: true,
    onBytes(done, total) {
      checkRunFileSize(total, name);
      onProgress?.({ task: `Downloading ${name}`, done, total });
    },
  }).catch((error: unknown) => {
    signal?.throwIfAborted();
    if (error instanceof InputError) throw error;
    throw new InputError(`Could not download ${url.href} (${causeOf(error)}).`);
  });
  return new File([bytes], name);
}
