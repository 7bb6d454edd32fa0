/** The least that a run needs of a corpus, so that it can be said before one is started. */
import type { Corpus } from './corpus.ts';
import { figure, quoted } from '../support/wording.ts';

/** The reader holds out a tenth, with partners together, so this many can spare one. */
const ENOUGH_A_STYLE = 10;

/**
 * A run is measured on validation sentences from step 0, so it needs one. A model that writes also
 * needs a training sentence of `everyStyle`. Null if the corpus has these.
 */
export function whyUntrainable(corpus: Corpus, { everyStyle = true } = {}): string | null {
  const { styles, sentences } = corpus;
  if (!sentences.some(({ split }) => split === 'valid')) {
    const sizes = styles.map((_, style) => sentences.filter((s) => s.style === style).length);
    const fewest = Math.min(...sizes);
    const cure =
      fewest < ENOUGH_A_STYLE
        ? `A tenth is held out, so give at least ${ENOUGH_A_STYLE} different sentences of each style; ${quoted(styles[sizes.indexOf(fewest)])} has ${figure(fewest)}.`
        : 'Add a file named "valid", or have the corpus split afresh.';
    return `This corpus cannot be trained on: it has no sentence in its valid split to measure a run on. ${cure}`;
  }
  const untaught = styles.find(
    (_, style) => !sentences.some((s) => s.style === style && s.split === 'train'),
  );
  if (!everyStyle || untaught === undefined) return null;
  return `This corpus cannot be trained on: the style ${quoted(untaught)} has no training sentence. Add some, rename or drop the style, or have the corpus split afresh.`;
}
