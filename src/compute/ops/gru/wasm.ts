/**
 * `gru` on the CPU. Rows are independent, so each thread takes a few through all their steps and
 * meets no other on the way. What is saved is packed by token, with no room for padding, and the
 * weight's gradient is then one product over all tokens.
 */
import { implement } from '../../wasm/implement.ts';
import { matmul, matrix, packFactor, productCost, transposed } from '../../wasm/matmul.ts';
import { TILE_ROWS } from '../../wasm/sizes.as.ts';
import { sumOfRows } from '../../wasm/stock/reduce.ts';
import { GRU } from './op.ts';

/** An item is a tile's height of rows. */
function jobFor([batch, time, hidden]: number[]): [items: number, cost: number] {
  return [Math.ceil(batch / TILE_ROWS), productCost(TILE_ROWS * time, 3 * hidden, hidden)];
}

/** The number of each row's first token, and then the number of tokens. */
function firstTokens(lengths: Iterable<number>, time: number): number[] {
  const starts = [0];
  for (const length of lengths) starts.push(starts.at(-1)! + Math.min(Math.max(length, 0), time));
  return starts;
}

implement(GRU, {
  forward({ inputs: given, attrs: { reverse }, shape, recording }, wasm) {
    const { inputs, weight, bias, initial, lengths } = given;
    const [batch, time, hidden] = shape;
    const firsts = firstTokens(wasm.view(lengths), time);
    const [starts, tokens] = [wasm.makeFrom(firsts, 'int32'), firsts[batch]];
    const y = wasm.make(shape);
    const saved = recording
      ? [starts, wasm.make([tokens, hidden]), wasm.make([tokens, 4 * hidden])]
      : [];
    const [, previous, gates] = saved;
    wasm.run('gru', ...jobFor(shape), {
      inputs,
      packedWeight: packFactor(wasm, transposed(weight)),
      bias,
      initial,
      starts,
      batch,
      time,
      hidden,
      reverse,
      y,
      previous,
      gates,
      states: wasm.make([batch, hidden]),
      sums: wasm.make([batch, 3 * hidden]),
    });
    return { output: y, saved };
  },

  backward({ inputs: { inputs, weight }, attrs: { reverse }, saved, dy, wanted }, wasm) {
    const [starts, previous, gates] = saved;
    const [batch, time, hidden] = dy.shape;
    const dInputs = wasm.make(inputs.shape);
    const dSums = wasm.make([previous.shape[0], 3 * hidden]);
    const dStates = wasm.make([batch, hidden]);
    wasm.run('gruBackward', ...jobFor(dy.shape), {
      packedWeight: packFactor(wasm, matrix(weight)),
      starts,
      batch,
      time,
      hidden,
      reverse,
      toInitial: wanted.has('initial'),
      previous,
      gates,
      dy,
      dInputs,
      dSums,
      dStates,
      stepSums: wasm.make([batch, 3 * hidden]),
      stepStates: wasm.make([batch, hidden]),
    });
    return {
      inputs: dInputs,
      initial: dStates,
      bias: wanted.has('bias') ? sumOfRows(wasm, dSums) : undefined,
      weight: wanted.has('weight')
        ? matmul(wasm, transposed(dSums), matrix(previous), weight.shape)
        : undefined,
    };
  },
});
