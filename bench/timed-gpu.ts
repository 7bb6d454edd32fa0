/** The real GPU under Node, with a stopwatch on each dispatch. */
import * as tf from '@tensorflow/tfjs';
import type { Gpu } from '../src/compute/webgpu/gpu.ts';
import { startWebGpu } from '../src/compute/webgpu/start.ts';

export interface Timed {
  name: string;
  workgroups: number;
  flop: number;
  ms: number;
}

/** A query set holds 4,096 timestamps. */
const MOST_DISPATCHES = 2048;
/** Dawn would round them to a tenth of a millisecond, as a browser does. */
const EXACT_TIMESTAMPS = 'disable-dawn-features=timestamp_quantization';

/** Held here, so that it is not collected while its device works. */
let dawn: GPU;

export async function startTimedGpu(): Promise<(work: () => void) => Promise<Timed[]>> {
  const name = 'webgpu';
  dawn = (await import(name)).create([EXACT_TIMESTAMPS]);
  const adapter = (await dawn.requestAdapter({ powerPreference: 'high-performance' }))!;
  const requestDevice = adapter.requestDevice.bind(adapter);
  adapter.requestDevice = (asked) =>
    requestDevice({ ...asked, requiredFeatures: ['timestamp-query'] });
  await startWebGpu(adapter);
  const { commands } = tf.backend() as Gpu;
  const { device, dispatch } = commands;
  const createEncoder = device.createCommandEncoder.bind(device);
  const querySet = device.createQuerySet({ type: 'timestamp', count: 2 * MOST_DISPATCHES });
  const usage = GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC;
  const stamps = device.createBuffer({ size: 16 * MOST_DISPATCHES, usage });

  return async (work) => {
    await commands.caughtUp();
    const given: Parameters<typeof dispatch>[0][] = [];
    // Only a pass has timestamps, so each dispatch gets a submit of its own.
    commands.dispatch = (one) => {
      given.push(one);
      dispatch.call(commands, one);
      commands.submit();
    };
    let next = 0;
    device.createCommandEncoder = () => {
      const encoder = createEncoder();
      const beginPass = encoder.beginComputePass.bind(encoder);
      encoder.beginComputePass = () =>
        beginPass({
          timestampWrites: {
            querySet,
            beginningOfPassWriteIndex: next++,
            endOfPassWriteIndex: next++,
          },
        });
      return encoder;
    };
    work();
    await commands.caughtUp();
    commands.dispatch = dispatch;
    device.createCommandEncoder = createEncoder;

    const encoder = createEncoder();
    encoder.resolveQuerySet(querySet, 0, next, stamps, 0);
    device.queue.submit([encoder.finish()]);
    const times = new BigInt64Array(await commands.download(stamps, 8 * next));
    return given.map(({ pipeline, groups, cost }, i) => ({
      name: pipeline.compiled!.label,
      workgroups: groups.reduce((a, b) => a * b),
      flop: cost,
      ms: Number(times[2 * i + 1] - times[2 * i]) / 1e6,
    }));
  };
}
