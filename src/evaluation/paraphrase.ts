/** Do a run's content vectors tell paraphrases from other pairs? The ADNet paper's test on MRPC. */
import { alwaysYes, pairFeatures, testDetector, type PairSet } from './paraphrase-detector.ts';
import type { Detector, ParaphraseReport, ParaphraseRequest } from './report.ts';
import { readParaphrasePairs } from '../corpus/paraphrases.ts';
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import type { Vectors } from '../support/vectors.ts';
import { poolWordVectors } from './pooled-words.ts';
import type { Subject } from './subject.ts';

const FEWEST_OF_A_KIND = 5;

type Pairs = Awaited<ReturnType<typeof readParaphrasePairs>>;

export async function detectParaphrases(
  run: Subject,
  request: ParaphraseRequest,
  watch: Watch = {},
): Promise<ParaphraseReport> {
  const train = await readParaphrasePairs(request.train.name, request.train.bytes);
  const test = request.test && (await readParaphrasePairs(request.test.name, request.test.bytes));
  const paraphrases = train.filter(({ paraphrase }) => paraphrase).length;
  if (Math.min(paraphrases, train.length - paraphrases) < FEWEST_OF_A_KIND) {
    throw new InputError(
      `${request.train.name} has ${paraphrases} paraphrases among ${train.length} pairs. ` +
        `Cross-validation needs at least ${FEWEST_OF_A_KIND} of each kind.`,
    );
  }

  async function detectorOf(encode: (texts: string[]) => Promise<Vectors>): Promise<Detector> {
    const setOf = async (pairs: Pairs): Promise<PairSet> => ({
      features: pairFeatures(await encode(pairs.flatMap(({ first, second }) => [first, second]))),
      labels: labelsOf(pairs),
    });
    return testDetector(await setOf(train), test && (await setOf(test)), watch);
  }

  const { wordVectors } = request;
  const bagOfWords = wordVectors
    ? {
        wordVectors,
        ...(await detectorOf((texts) =>
          poolWordVectors(texts, 'mean', wordVectors, run.resources, watch),
        )),
      }
    : null;
  return {
    content: await detectorOf(async (texts) => (await run.model.encode(texts, watch)).content),
    bagOfWords,
    alwaysYes: {
      crossValidation: alwaysYes(labelsOf(train)),
      test: test && alwaysYes(labelsOf(test)),
    },
  };
}

function labelsOf(pairs: Pairs): Int32Array {
  return Int32Array.from(pairs, ({ paraphrase }) => Number(paraphrase));
}
