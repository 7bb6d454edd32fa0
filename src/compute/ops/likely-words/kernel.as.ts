/** The best few words of a softmax, and the probabilities of some others. An item is a row. */
import { exp } from '../../wasm/maths.as';
import { exponentiateRow, largestOfRow } from '../../wasm/rows.as';
import { all, at, floatAt, Floats, get, intAt, Ints, setFloat } from '../../wasm/simd.as';

/** An insertion sort that keeps only the first k places. */
function findBest(logits: Floats, words: i32, k: i32, ids: Floats, best: Floats): void {
  for (let word = 0; word < words && k > 0; word++) {
    if (word >= k) {
      const worst = floatAt(best, k - 1);
      while (word + 4 < words && !v128.any_true(f32x4.gt(get(logits, word), all(worst)))) word += 4;
      if (!(floatAt(logits, word) > worst)) continue;
    }
    const logit = floatAt(logits, word);
    let place = min(word, k - 1);
    for (; place > 0 && floatAt(best, place - 1) < logit; place--) {
      setFloat(best, place, floatAt(best, place - 1));
      setFloat(ids, place, floatAt(ids, place - 1));
    }
    setFloat(best, place, logit);
    setFloat(ids, place, f32(word));
  }
}

function probability(logit: f32, largest: f32, sum: f32): f32 {
  return f32x4.extract_lane(exp(all(logit - largest)), 0) / sum;
}

export function likelyWords(
  from: i32,
  to: i32,
  logits: Floats,
  words: i32,
  asked: Ints,
  count: i32,
  k: i32,
  spare: Floats,
  y: Floats,
): void {
  for (let row = from; row < to; row++) {
    const given = at(logits, row * words);
    const ids = at(y, row * (2 * k + count));
    const best = at(ids, k);
    const largest = largestOfRow(given, words);
    const sum = exponentiateRow(at(spare, from * words), given, largest, words);
    findBest(given, words, k, ids, best);
    for (let i = 0; i < k; i++) setFloat(best, i, probability(floatAt(best, i), largest, sum));
    for (let i = 0; i < count; i++) {
      const id = intAt(asked, row * count + i);
      setFloat(
        best,
        k + i,
        id >= 0 && id < words ? probability(floatAt(given, id), largest, sum) : 0,
      );
    }
  }
}
