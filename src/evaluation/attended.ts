/** Probes what an attending generator sees: a vector for each word, of which content is only the mean. */
import type { MlpOptions } from '../math/mlp.ts';
import type { Model } from '../models/model.ts';
import { chunked, range } from '../support/arrays.ts';
import { reportProgress, type Watch } from '../support/progress.ts';
import { stackRows, type Vectors } from '../support/vectors.ts';
import { labelsOf, type ScoringSet } from './encodings.ts';
import type { Probes, SampleSentence } from './frame.ts';
import { minMeanMax } from './pooled-words.ts';
import { measureProbes, probe } from './probes.ts';

const SENTENCES_AT_ONCE = 32;

/** One telling word is lost in a mean, so the probes also get each number's least and greatest. */
export async function probeAttended(
  { attended }: Model,
  set: ScoringSet,
  mlp: MlpOptions,
  watch: Watch,
): Promise<Probes | null> {
  if (!attended) return null;
  const pool = async (sentences: SampleSentence[]): Promise<Vectors> => {
    const pooled = new Array<Float32Array>(sentences.length);
    const shortestFirst = range(sentences.length).sort(
      (a, b) => sentences[a].text.length - sentences[b].text.length,
    );
    const chunks = chunked(shortestFirst, SENTENCES_AT_ONCE);
    for (const [done, rows] of chunks.entries()) {
      await reportProgress(watch, 'Reading each word', done, chunks.length);
      const words = await attended(rows.map((row) => sentences[row].text));
      rows.forEach((row, i) => (pooled[row] = minMeanMax(words[i])));
    }
    return stackRows(pooled, pooled[0].length);
  };
  const space = { fitting: await pool(set.fitting), heldOut: await pool(set.heldOut) };
  await reportProgress(watch, 'Fitting probes for the words');
  const labels = labelsOf(set);
  return measureProbes(probe(space, labels.fitting, labels.styleCount, mlp), labels);
}
