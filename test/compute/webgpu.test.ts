/** The WebGPU backend at its edges: errors and limits. */
import * as tf from '@tensorflow/tfjs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Adam } from '../../src/compute/adam.ts';
import { startBackend } from '../../src/compute/backend.ts';
import { makeCases } from '../../src/compute/checks/cases.ts';
import { assertClose, evaluate, onReference } from '../../src/compute/checks/compare.ts';
import * as twins from '../../src/compute/checks/twins.ts';
import * as fused from '../../src/compute/ops/index.ts';
import { linear, targetLogProb } from '../../src/compute/ops/index.ts';
import { SLAB_SIZE } from '../../src/compute/ops/target-log-prob/webgpu.ts';
import { findAdapter } from '../../src/compute/webgpu/adapter.ts';
import { DataId, Pending } from '../../src/compute/webgpu/records.ts';
import { setTiling } from '../../src/compute/webgpu/tiling.ts';
import { forward } from '../../src/models/pretrained/bert/forward.ts';
import { Encoder } from '../../src/models/pretrained/encoder.ts';
import { range } from '../../src/support/arrays.ts';
import { DeviceError } from '../../src/support/errors.ts';
import { Random } from '../../src/support/random.ts';
import { skipTheWork } from './idle-gpu.ts';

const product = () => linear(tf.tensor([[1, 2]]), tf.tensor([[3, 4]]), null);

/** With the limits that every device has, whatever this one could give. */
async function startWithDefaultLimits() {
  const { adapter } = await findAdapter({ orSoftware: true });
  const { startWebGpu } = await import('../../src/compute/webgpu/start.ts');
  return startWebGpu(adapter, []);
}

afterEach(() => vi.restoreAllMocks());

describe.each([
  ['a refused command', (device) => device.createBuffer({ size: 4, usage: 0 }), 'refused'],
  [
    'a refused shader',
    () => tf.backend().run({ name: 'bad', write: {}, jobs: [{ groups: 1, body: 'nonsense' }] }),
    'refused',
  ],
  ['a lost device', (device) => device.destroy(), 'lost'],
])('after %s', (_, spoil, cause) => {
  test('nothing is read or computed until the backend starts again', async () => {
    const backend = await startBackend('webgpu');
    const earlier = product();
    spoil(tf.backend().commands.device);

    await expect(earlier.data()).rejects.toThrow(DeviceError);
    await expect(backend.caughtUp()).rejects.toThrow(cause);
    expect((await backend.failed).message).toContain(cause);
    expect(product).toThrow(DeviceError);

    await startBackend('webgpu');
    expect(await product().array()).toEqual([[11]]);
  });
});

test('a tensor that was waiting when its device went is not taken for one of the next', () => {
  const [orphan, waiting] = range(2).map(() => ({ tensor: { dataId: new DataId() } }));
  const [lost, next] = [new Pending(), new Pending()];
  lost.add(orphan);
  next.add(waiting);
  expect(next.get(orphan.tensor.dataId)).toBeUndefined();
  next.delete(orphan.tensor.dataId);
  expect(next.get(waiting.tensor.dataId)).toBe(waiting);
});

test('a step like the last makes no buffer and no bind group', async () => {
  await startBackend('webgpu');
  const { device } = tf.backend().commands;
  const weights = [8, 8, 8].map((size) => tf.variable(tf.ones([size, size])));
  const adam = new Adam(new Map(weights.map((one) => [one.name, one])), { clip: 1 });
  const loss = () => tf.mean(weights.reduce((x, w) => tf.tanh(linear(x, w, null)), tf.eye(5, 8)));
  async function steps(count) {
    for (const _ of range(count)) {
      tf.tidy(() => void adam.minimize(loss, 0.1));
      await tf.backend().commands.caughtUp();
    }
  }
  const made = ['createBuffer', 'createBindGroup'].map((method) => vi.spyOn(device, method));
  await steps(4);
  for (const spy of made) expect(spy).toHaveBeenCalled();
  vi.clearAllMocks();
  await steps(4);
  for (const spy of made) expect(spy).not.toHaveBeenCalled();
});

test('a product is right in tiles of every size', async () => {
  const [odd] = makeCases(new Random(2)).filter(({ name }) => name.startsWith('linear [2,19,130]'));
  await startBackend('webgpu');
  const expected = await onReference(() => evaluate(odd, twins));
  for (const largestTile of [4, 8, 16, 32, 64]) {
    setTiling({ largestTile, enoughGroups: 1 });
    assertClose(await evaluate(odd, fused), expected);
  }
});

describe('within the default limits', () => {
  test('a tensor over 128 MiB is refused by name', async () => {
    await startWithDefaultLimits();
    expect(() => linear(tf.ones([6000, 1]), tf.ones([6000, 1]), null)).toThrow(
      'A tensor needs 138 MiB, and this GPU allows 128 MiB.',
    );
  });

  test('logits that fill more than one slab give the right values and gradients', async () => {
    const [rows, words] = [130, SLAB_SIZE / 128];
    const wave = (shape, pace) =>
      tf.tensor(
        range(tf.util.sizeFromShape(shape)).map((i) => Math.sin(pace * i)),
        shape,
      );
    const results = async () => {
      const targets = tf.tensor1d(
        range(rows).map((row) => 499 * row),
        'int32',
      );
      const { value, grads } = tf.valueAndGrads((...inputs) => targetLogProb(...inputs, targets))(
        [wave([rows, 2], 1), wave([words, 2], 2), wave([words], 3)],
        wave([rows], 4),
      );
      return Promise.all([value, ...grads].map((tensor) => tensor.data()));
    };
    await startBackend('wasm', { threads: 1 });
    const expected = await results();
    await startWithDefaultLimits();
    for (const [i, actual] of (await results()).entries()) {
      const gap = actual.reduce((most, x, at) => Math.max(most, Math.abs(x - expected[i][at])), 0);
      expect(gap).toBeLessThan(1e-3);
    }
  });

  test("the device accepts a whole step on bert-base's embeddings and a layer", async () => {
    const { caughtUp } = await startWithDefaultLimits();
    const dispatched = skipTheWork();
    const config = {
      architecture: 'bert',
      layers: 1,
      width: 768,
      heads: 12,
      innerWidth: 3072,
      vocabulary: 30_522,
      maxTokens: 512,
      activation: 'gelu',
      epsilon: 1e-12,
    };
    const zeros = (_, shape) => new Float32Array(tf.util.sizeFromShape(shape));
    const encoder = new Encoder({ config, read: zeros, forward }, { frozen: 0, stages: 2 });
    const sentences = range(8).map(() => range(512));
    new Adam(encoder.variables, { clip: 1 }).minimize(() => tf.sum(encoder.pooled(sentences)), 1);
    await caughtUp();
    expect(dispatched).toHaveBeenCalled();
    expect(dispatched.mock.calls.flat().filter((groups) => groups > 65_535)).toEqual([]);
  });
});
