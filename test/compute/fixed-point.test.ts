/** Training's products in 16-bit integers, held to the twin in floats. */
import { beforeAll, describe, expect, test } from 'vitest';
import { startBackend } from '../../src/compute/backend.ts';
import * as fused from '../../src/compute/ops/index.ts';
import { isX86 } from '../../src/compute/wasm/platform.ts';
import { Random } from '../../src/support/random.ts';
import { assertClose, evaluate, onReference } from '../../src/compute/checks/compare.ts';
import * as twins from '../../src/compute/checks/twins.ts';

const random = new Random(3);
const normal = (shape, scale = 1) => ({
  shape,
  data: Float32Array.from({ length: shape[0] * shape[1] }, () => scale * random.normal()),
});
const layer = (rows, size, outputs) => ({
  inputs: { x: normal([rows, size]), down: normal([2, size], 0.01), up: normal([outputs, 2]) },
  constants: { weight: normal([outputs, size], size ** -0.5) },
  call: (ops, { x, weight, down, up }) => ops.adaptedLinear(x, { weight, down, up }),
});

beforeAll(() => startBackend('wasm', { threads: 2 }));

test('it knows the processor', () => expect(isX86()).toBe(['x64', 'ia32'].includes(process.arch)));

// Up to four rows take another kernel, which does not round.
describe.runIf(isX86())('on x86, where weights are rounded', () => {
  test.each([
    [5, 8, 8],
    [7, 24, 40],
    [6, 1024, 128],
  ])('[%i,%i] to %i trains within 1 part in 500, and is exact otherwise', async (...shape) => {
    const own = layer(...shape);
    const expected = await onReference(() => evaluate(own, twins));
    const training = await evaluate(own, fused);
    assertClose(training, expected, 2e-3);
    const exact = await evaluate(own, fused, []);
    assertClose(exact, expected);
    expect(training.output.data).not.toEqual(exact.output.data);
  });

  test('rows that point the same way do not overflow, and a row of zeros gives zeros', async () => {
    const own = layer(5, 4096, 8);
    own.inputs.x.data.fill(1e4).fill(0, 4 * 4096);
    own.constants.weight.data.fill(-3);
    const { output } = await evaluate(own, fused);
    assertClose({ output }, await onReference(() => evaluate(own, twins)), 2e-3);
    expect([...output.data.slice(4 * 8)]).toEqual(Array(8).fill(0));
  });

  test('a divergence is not rounded away', async () => {
    const own = layer(5, 8, 8);
    own.inputs.x.data[3] = NaN;
    const { output } = await evaluate(own, fused);
    expect(output.data.slice(0, 8).every(Number.isNaN)).toBe(true);
  });
});
