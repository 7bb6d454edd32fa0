/** Chooses a corpus's judge of style. Neither kind is the better one on every corpus. */
import type { Corpus } from '../../corpus/corpus.ts';
import { measureBalancedAccuracy, type Estimate } from '../../math/intervals.ts';
import type { Resources } from '../../models/model.ts';
import type { Watch } from '../../support/progress.ts';
import { textsOf } from '../encodings.ts';
import type { JudgeChoice } from '../report.ts';
import { chooseGroups, realSentences } from '../sample.ts';
import type { Judge } from './fitting.ts';
import { trainGruJudge } from './gru-judge.ts';
import { trainNgramJudge } from './ngram-judge.ts';

const SENTENCES_TO_CHOOSE_ON = 4000;

export interface ChosenJudge {
  choice: JudgeChoice;
  stylesOf: Judge;
}

export async function chooseJudge(
  corpus: Corpus,
  resources: Resources,
  watch: Watch,
): Promise<ChosenJudge> {
  const heldOut = realSentences(chooseGroups(corpus, 'valid', SENTENCES_TO_CHOOSE_ON));
  const accuracyOf = async (judge: Judge): Promise<Estimate> =>
    measureBalancedAccuracy(
      Int32Array.from(await judge(textsOf(heldOut), watch)),
      Int32Array.from(heldOut, ({ style }) => style),
    );
  const judges = {
    gru: await trainGruJudge(corpus, resources, watch),
    'n-grams': await trainNgramJudge(corpus, watch),
  };
  const candidates = {
    gru: await accuracyOf(judges.gru),
    'n-grams': await accuracyOf(judges['n-grams']),
  };
  const name = candidates['n-grams'].value > candidates.gru.value ? 'n-grams' : 'gru';
  const { low, chance } = candidates[name];
  return { choice: { name, candidates, beatsChance: low > chance }, stylesOf: judges[name] };
}
