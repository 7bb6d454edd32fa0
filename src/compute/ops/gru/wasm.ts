/**
 * `gru` on the CPU. Rows are independent, so each thread takes a few through all their steps and
 * meets no other on the way. What is saved is packed by token, with no room for padding, and the
 * weight's gradient is then one product over all tokens.
 */
import { implement } from '../../wasm/implement.ts';
import { matmul, matrix, packFactor, productCost, transposed } from '../../wasm/matmul.ts';
import { sumOfRows } from '../../wasm/stock/reduce.ts';
import { GRU } from './op.ts';

/** An item is this many rows: a tile's height. */
const GROUP = 4;

implement(GRU, {
  forward(
    { inputs: { inputs, weight, bias, initial, lengths }, attrs: { reverse }, shape, recording },
    wasm,
  ) {
    const [batch, time, hidden] = shape;
    const firstTokens = [0];
    for (const length of wasm.view(lengths))
      firstTokens.push(firstTokens.at(-1)! + Math.min(Math.max(length, 0), time));
    const tokens = firstTokens[batch];
    const starts = wasm.makeFrom(firstTokens, 'int32');
    const y = wasm.make(shape);
    const saved = recording
      ? [starts, wasm.make([tokens, hidden]), wasm.make([tokens, 4 * hidden])]
      : [];
    const [, previous, gates] = saved;
    wasm.run('gru', Math.ceil(batch / GROUP), productCost(GROUP * time, 3 * hidden, hidden), {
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

  backward(
    {
      inputs: { inputs, weight },
      attrs: { reverse },
      saved: [starts, previous, gates],
      dy,
      wanted,
    },
    wasm,
  ) {
    const [batch, time, hidden] = dy.shape;
    const dInputs = wasm.make(inputs.shape);
    const dSums = wasm.make([previous.shape[0], 3 * hidden]);
    const dStates = wasm.make([batch, hidden]);
    wasm.run(
      'gruBackward',
      Math.ceil(batch / GROUP),
      productCost(GROUP * time, hidden, 3 * hidden),
      {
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
      },
    );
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
