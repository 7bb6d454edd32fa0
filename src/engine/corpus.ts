/** From paths or Files to a corpus, with what the reader assumed or left out. */
import { platform } from '#platform';
import type { Corpus } from '../corpus/corpus.ts';
import type { Corrections } from '../corpus/corrections.ts';
import type { Remedy } from '../corpus/log.ts';
import { readCorpus, type Account, type Reading } from '../corpus/read.ts';
import { readGivenFiles } from '../storage/given-files.ts';
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { figure } from '../support/wording.ts';

/** Adds to a note how to make the correction that would settle it, in the caller's own terms. */
export type Advise = (text: string, remedy: Remedy | undefined) => string;

export async function readCorpusFrom(
  sources: readonly (string | File)[],
  corrections: Corrections = {},
  watch: Watch = {},
): Promise<Reading> {
  const paths = sources.filter((source) => typeof source === 'string');
  const given = sources
    .filter((source) => typeof source !== 'string')
    .map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  const found = paths.length > 0 ? await platform.readCorpusFiles(paths) : null;
  const files = [...(found?.files ?? []), ...(await readGivenFiles(given, watch))];
  return readCorpus(files, { ...corrections, name: corrections.name ?? found?.folder }, watch);
}

export function corpusIn({ corpus, problem }: Reading, advise: Advise = (text) => text): Corpus {
  if (problem) throw new InputError(advise(problem.message, problem.remedy));
  return corpus;
}

export function accountLines(
  { notes, leftOut }: Pick<Account, 'notes' | 'leftOut'>,
  advise: Advise,
): string[] {
  return [
    ...leftOut.map(
      ({ reason, count, places }) => `Left out, ${reason}: ${figure(count)} (${places.join('; ')})`,
    ),
    ...notes.map(
      ({ tone, text, remedy }) =>
        `${tone === 'warning' ? 'Warning' : 'Note'}: ${advise(text, remedy)}`,
    ),
  ];
}
