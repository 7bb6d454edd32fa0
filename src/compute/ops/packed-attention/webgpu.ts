/**
 * `packedAttention` in WGSL. A sentence's table of weights is far smaller than a product's tile, so
 * a team of lanes takes each row of it, and a lane each number of the vectors that it mixes.
 */
import type { Gpu } from '../../webgpu/gpu.ts';
import { EACH_COLUMN, eachElement, eachRow, rowSoftmax, rowSum } from '../../webgpu/jobs.ts';
import type { Job } from '../../webgpu/shader.ts';
import { PACKED_ATTENTION, type PackedAttentionAttrs } from './op.ts';

/** For an `item`, which is one head of one sentence. */
const SPAN = /* wgsl */ `
  let own = item / heads * 4u;
  let firstQuery = u32(spans[own]);
  let queryCount = u32(spans[own + 1u]);
  let firstKey = u32(spans[own + 2u]);
  let keyCount = u32(spans[own + 3u]);`;

const at = (row: string, column: string): string =>
  `((${row}) * heads + item % heads) * size + ${column}`;

/** Within `eachRow`: fills a row of `table` with the products of one vector and each key's. */
const compare = (
  table: string,
  ofQuery: string,
  ofKey: string,
  start = '0.0',
): string => /* wgsl */ `
  let item = row / time;
  let query = row % time;
  ${SPAN}
  span = select(0u, min(span, keyCount), query < queryCount);
  ${EACH_COLUMN} {
    var sum = ${start};
    for (var c = 0u; c < size; c++) {
      sum += ${ofQuery}[${at('firstQuery + query', 'c')}] * ${ofKey}[${at('firstKey + i', 'c')}];
    }
    ${table}[start + i] = sum;
  }`;

const BIAS = /* wgsl */ `bias[item % heads * (2u * reach + 1u)
  + u32(clamp(i32(i + queryCount + reach) - i32(keyCount + query), 0, i32(2u * reach)))]`;

const weigh = (biased: boolean): string => /* wgsl */ `
  ${compare('weights', 'queries', 'keys', biased ? BIAS : '0.0')}
  ${rowSoftmax('weights[start + i]')}
  ${EACH_COLUMN} { weights[start + i] = exp(weights[start + i] - peak) / total; }`;

const SOFTMAX_BACKWARD = /* wgsl */ `
  ${compare('dScores', 'dy', 'values')}
  ${rowSum('expected', 'weights[start + i] * dScores[start + i]')}
  ${EACH_COLUMN} { dScores[start + i] = weights[start + i] * (dScores[start + i] - expected); }`;

/** Each query's (or key's) row of `mixed` is the other side's `vectors`, summed by `table`. */
function mix(
  items: number,
  { time, source, size }: PackedAttentionAttrs,
  side: 'query' | 'key',
  [mixed, table, vectors]: string[],
): Job {
  const [other, most, first, otherFirst] =
    side === 'query'
      ? ['key', 'time', 'firstQuery', 'firstKey']
      : ['query', 'source', 'firstKey', 'firstQuery'];
  const body = /* wgsl */ `
    let item = i / (${most} * size);
    let ${side} = i / size % ${most};
    ${SPAN}
    if (${side} < ${side}Count) {
      var sum = 0.0;
      for (var ${other} = 0u; ${other} < ${other}Count; ${other}++) {
        sum += ${table}[(item * time + query) * source + key] * ${vectors}[${at(`${otherFirst} + ${other}`, 'i % size')}];
      }
      ${mixed}[${at(`${first} + ${side}`, 'i % size')}] = sum;
    }`;
  return eachElement(items * (side === 'query' ? time : source) * size, body);
}

PACKED_ATTENTION.implement<Gpu>('webgpu', {
  forward({ inputs: { queries, keys, values, spans, bias }, attrs, shape }, gpu) {
    const { heads, time, source } = attrs;
    const items = spans.shape[0] * heads;
    const [weights, y] = [gpu.tensor([items, time, source]), gpu.tensor(shape)];
    gpu.run({
      name: 'packed attention weights',
      read: { queries, keys, spans, bias },
      write: { weights },
      sizes: { ...attrs },
      jobs: [eachRow(items * time, source, weigh(bias !== null))],
    });
    gpu.run({
      name: 'packed attention',
      read: { weights, values, spans },
      write: { y },
      sizes: { ...attrs },
      jobs: [mix(items, attrs, 'query', ['y', 'weights', 'values'])],
    });
    return { output: y, saved: [weights] };
  },

  backward(call, gpu) {
    const { inputs, attrs, saved, dy } = call;
    const [{ queries, keys, values, spans }, [weights]] = [inputs, saved];
    const [items, time, source] = weights.shape;
    const gradients = gpu.gradientsFor(call);
    const { queries: dQueries, keys: dKeys, values: dValues } = gradients;
    const dScores = gpu.tensor(weights.shape);
    gpu.run({
      name: 'packed attention backward',
      read: { weights, values, spans, dy },
      write: { dScores, dValues },
      sizes: { ...attrs },
      jobs: [
        eachRow(items * time, source, SOFTMAX_BACKWARD),
        dValues && mix(items, attrs, 'key', ['dValues', 'weights', 'dy']),
      ],
    });
    gpu.run({
      name: 'packed attention weights backward',
      read: { dScores, queries, keys, spans },
      write: { dQueries, dKeys },
      sizes: { ...attrs },
      jobs: [
        dQueries && mix(items, attrs, 'query', ['dQueries', 'dScores', 'keys']),
        dKeys && mix(items, attrs, 'key', ['dKeys', 'dScores', 'queries']),
      ],
    });
    gpu.free(dScores);
    return gradients;
  },
});
