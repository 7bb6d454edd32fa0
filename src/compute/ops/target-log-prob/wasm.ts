/**
 * `targetLogProb` on the CPU. Only the rows that have a target are gathered and worked on.
 *
 * With e = exp(logits - largest), the gradient of a row's logits is (e - sum(e) oneHot) times the
 * one number -dy / sum(e). The forward pass leaves the first factor where the logits were, and the
 * backward pass is then two products, with the second factor applied to their small operands.
 */
import type { TensorInfo } from '@tensorflow/tfjs';
import { widthOf } from '../../shapes.ts';
import { implement } from '../../wasm/implement.ts';
import { matmul, matrix, packFactor, productCost, transposed } from '../../wasm/matmul.ts';
import { STRIP, TILE_ROWS } from '../../wasm/sizes.as.ts';
import { gatherRows, scatterRows } from '../embedding/wasm.ts';
import { TARGET_LOG_PROB } from './op.ts';

/** Without a gradient to follow, no more logits than this are held at once. */
const MOST_LOGITS = 2 ** 22;
/** An exponential costs as much as this many more terms of a product. */
const EXPONENTIAL = 16;

implement(TARGET_LOG_PROB, {
  forward({ inputs: { x, weight, bias, targets }, shape, recording }, wasm) {
    const [words, size] = weight.shape;
    const live: number[] = [];
    wasm.view(targets).forEach((target, row) => {
      if (target >= words)
        throw new Error(`targetLogProb: there is no word ${target} among ${words}.`);
      if (target >= 0) live.push(row);
    });
    const rows = wasm.makeFrom(live, 'int32');
    const liveX = gatherRows(wasm, x, rows);
    const packedWeight = packFactor(wasm, transposed(weight));
    const atOnce = recording ? live.length : Math.min(live.length, Math.ceil(MOST_LOGITS / words));
    const errors = wasm.make([atOnce, words]);
    const [sums, y] = [wasm.make([live.length]), wasm.make(shape)];
    wasm.view(y).fill(0);
    for (let first = 0; first < live.length; first += atOnce) {
      const count = Math.min(atOnce, live.length - first);
      const cost = productCost(TILE_ROWS, words, size + EXPONENTIAL);
      wasm.run('targetLogProb', Math.ceil(count / TILE_ROWS), cost, {
        x: wasm.addressOf(liveX, first * size),
        rows: wasm.addressOf(rows, first),
        count,
        packedWeight,
        bias,
        words,
        size,
        targets,
        errors,
        sums,
        y,
      });
    }
    return { output: y, saved: recording ? [rows, liveX, errors, sums] : [] };
  },

  backward({ inputs: { x, weight, bias }, saved: [rows, liveX, errors, sums], dy, wanted }, wasm) {
    const [count, words] = errors.shape;
    const size = widthOf(x);
    const factors = wasm.make([1, count]);
    const scaled = (source: TensorInfo): TensorInfo => {
      const target = wasm.make(source.shape);
      wasm.run('scaleByRowGradient', count, size, {
        source,
        size,
        rows,
        sums,
        dy,
        factors,
        target,
      });
      return target;
    };
    const scaledX = scaled(liveX);
    const dLiveX =
      wanted.has('x') && scaled(matmul(wasm, matrix(errors), matrix(weight), liveX.shape));
    const dBias = wanted.has('bias') ? wasm.make(bias.shape) : undefined;
    const dWeight = wanted.has('weight') ? wasm.make(weight.shape) : undefined;
    wasm.run('outputLayerBackward', Math.ceil(words / STRIP), productCost(STRIP, size, count), {
      errors,
      count,
      words,
      size,
      factors,
      packedX: packFactor(wasm, matrix(scaledX)),
      dWeight,
      dBias,
    });
    return {
      x: dLiveX ? scatterRows(wasm, dLiveX, rows, x.shape) : undefined,
      weight: dWeight,
      bias: dBias,
    };
  },
});
