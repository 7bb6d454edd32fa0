/** Logistic regression on a sentence's words and pairs of words. It needs far less text than a GRU. */
import { sentencesIn, type Corpus } from '../../corpus/corpus.ts';
import { likeliest, softmax } from '../../math/classifier.ts';
import { ngrams } from '../../math/ngrams.ts';
import { range, tally } from '../../support/arrays.ts';
import { reportProgress, type Watch } from '../../support/progress.ts';
import { Random } from '../../support/random.ts';
import { emptyVectors, type Vectors } from '../../support/vectors.ts';
import { scoringTokens } from '../../text/scoring-tokens.ts';
import type { Judge } from './fitting.ts';

const MOST_SENTENCES = 80_000;
const MOST_FEATURES = 50_000;
const EPOCHS = 5;
const LEARNING_RATE = 0.15;
/** AdaGrad's sums start here, so that a feature seen once moves only as far as its error warrants. */
const DAMPING = 0.3;

/** Every sentence has the start mark, whose weight is therefore the bias. */
function featuresOf(text: string): string[] {
  const tokens = ['<s>', ...scoringTokens(text), '</s>'];
  return [...new Set([...tokens, ...ngrams(tokens, 2)])];
}

export async function trainNgramJudge(corpus: Corpus, watch: Watch): Promise<Judge> {
  const classes = corpus.styles.length;
  const random = new Random(0, 'n-gram judge');
  const sentences = random.sample(sentencesIn(corpus, 'train'), MOST_SENTENCES);
  const features = sentences.map(({ text }) => featuresOf(text));
  const commonest = [...tally(features.flat())].sort((a, b) => b[1] - a[1]).slice(0, MOST_FEATURES);
  const offsets = new Map(commonest.map(([feature], id) => [feature, id * classes]));
  const offsetsOf = (own: string[]): number[] => own.flatMap((one) => offsets.get(one) ?? []);

  const weights = new Float32Array(offsets.size * classes);
  function predict(own: number[]): Vectors {
    const logits = emptyVectors(1, classes);
    for (const at of own) for (let k = 0; k < classes; k++) logits.data[k] += weights[at + k];
    return softmax(logits);
  }

  const examples = features.map(offsetsOf);
  const sizes = tally(sentences.map(({ style }) => style));
  const squares = new Float32Array(weights.length).fill(DAMPING);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    await reportProgress(watch, 'Training the n-gram judge', epoch, EPOCHS);
    for (const row of random.shuffle(range(examples.length))) {
      const { style } = sentences[row];
      // Each style weighs the same, or a rare one would never be named.
      const weight = sentences.length / (sizes.size * sizes.get(style)!);
      predict(examples[row]).data.forEach((probability, k) => {
        const error = weight * (probability - Number(k === style));
        for (const at of examples[row]) {
          weights[at + k] -= (LEARNING_RATE * error) / Math.sqrt((squares[at + k] += error ** 2));
        }
      });
    }
  }
  return async (texts) => texts.map((text) => likeliest(predict(offsetsOf(featuresOf(text))))[0]);
}
