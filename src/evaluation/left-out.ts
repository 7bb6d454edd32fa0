/** The training sentences that a run never learns from. */
import { sentencesIn } from '../corpus/corpus.ts';
import type { Watch } from '../support/progress.ts';
import { figure, percent } from '../support/wording.ts';
import { surfaces } from '../text/tokenise.ts';
import type { LeftOut } from './report.ts';
import { corpusOf, type Subject } from './subject.ts';

const COVERAGE = 0.99;
/** Room for a model that cuts words into pieces. */
const PIECES_A_WORD = 1.25;
const LONGEST = 256;

export async function leftOutBy(run: Subject, watch?: Watch): Promise<LeftOut> {
  const { maxLength } = run.settings;
  const training = sentencesIn(corpusOf(run), 'train');
  const lengths = Int32Array.from(training, ({ text }) => surfaces(text).length).sort();
  const usual = lengths[Math.floor(COVERAGE * lengths.length)];
  const enough = Math.min(LONGEST, Math.ceil(PIECES_A_WORD * usual));
  return {
    sentences: training.length - (await run.model.sentencesUsed(watch)),
    of: training.length,
    maxLength,
    enough: enough > maxLength ? enough : null,
  };
}

export function describeLeftOut({ sentences, of, maxLength }: LeftOut): string {
  return (
    `Training leaves out ${figure(sentences)} of its ${figure(of)} sentences (${percent(sentences / of)}): ` +
    `each is longer than maxLength=${maxLength} tokens, or is left without a partner to learn from.`
  );
}
