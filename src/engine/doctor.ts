/** Tests this machine, and says what it found in text for a bug report. It sends nothing. */
import { platform } from '#platform';
import packageJson from '../../package.json' with { type: 'json' };
import { startBackend, startGpu, type BackendOptions } from '../compute/backend.ts';
import { faultsOf, prepareChecks, timeRead, type KernelCheck } from '../compute/checks/index.ts';
import { findAdapter, isSoftware, namesOf } from '../compute/webgpu/adapter.ts';
import { loadBuiltInCorpus } from '../corpus/built-in.ts';
import { resolveSettings } from '../methods/presets.ts';
import { chunked } from '../support/arrays.ts';
import { messageOf } from '../support/errors.ts';
import { reportProgress, type Watch } from '../support/progress.ts';
import { describePace, failedChecks, gpuWins, knownPaces, paceOf, unlessSlow } from './race.ts';
import { tune } from './tuning.ts';

export interface Diagnosis {
  text: string;
  /** False if a kernel gave a wrong answer or the GPU failed. A machine without one is healthy. */
  healthy: boolean;
}

const PRESET = 'classroom';
const CHECKS_AT_ONCE = 8;
const LIMITS = [
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxStorageBuffersPerShaderStage',
  'maxComputeInvocationsPerWorkgroup',
  'maxComputeWorkgroupStorageSize',
] as const;

/** No run may be open, since the backend changes. What it finds replaces what `auto` remembered. */
export async function diagnose(options: BackendOptions & Watch = {}): Promise<Diagnosis> {
  const lines = [`Unbraid ${packageJson.version}`, platform.describe()];
  const note = (name: string, value: unknown): void => void lines.push(`  ${name}: ${value}`);
  const check = async (where: string): Promise<boolean> => {
    const faults = await runChecks(checks, `Checking the kernels on ${where}`, options);
    note('kernel checks', `${checks.length - faults.length} of ${checks.length} pass`);
    for (const fault of faults) note('FAILED', fault);
    return faults.length === 0;
  };

  await reportProgress(options, 'Working out the right answers');
  const processor = await startBackend('wasm', options);
  const checks = await prepareChecks('all');
  const corpus = await loadBuiltInCorpus();
  const settings = resolveSettings(corpus, PRESET, {});
  const trial = { settings, corpus, resources: platform.resources() };

  lines.push('', 'Processor (wasm)');
  note('runs', processor.detail);
  let healthy = await check('the processor');
  await reportProgress(options, 'Timing the processor');
  const { pace, patienceMs } = await paceOf(processor, trial);
  note(`a ${PRESET} step`, describePace(pace));

  async function examine(adapter: GPUAdapter): Promise<'webgpu' | 'wasm'> {
    const names = namesOf(adapter);
    const name = names.filter(Boolean).join(', ') || 'unnamed';
    note('adapter', isSoftware(adapter) ? `${name} (software)` : name);
    for (const limit of LIMITS) note(limit, adapter.limits[limit]);
    const gpu = await startGpu();
    const passed = await check('the GPU');
    await failedChecks(names).remember(!passed);
    if (!passed) {
      healthy = false;
      return 'wasm';
    }
    note('a read', describePace(await timeRead()));
    if (isSoftware(adapter)) return 'wasm';
    await reportProgress(options, 'Timing the GPU');
    const tiles = await tune(gpu, { anew: true });
    note(
      'tiles',
      tiles ? `up to ${tiles.largestTile}, for ${tiles.enoughGroups} workgroups` : 'not timed',
    );
    const timing = await unlessSlow(gpu, patienceMs, () => paceOf(gpu, trial));
    note(`a ${PRESET} step`, timing ? describePace(timing.pace) : 'too slow to wait for');
    const paces = { wasm: pace, webgpu: timing && timing.pace };
    await knownPaces(settings.method, names, processor).remember(paces);
    return gpuWins(paces) ? 'webgpu' : 'wasm';
  }

  lines.push('', 'GPU (webgpu)');
  let winner = 'wasm';
  try {
    const found = await findAdapter({ orSoftware: false });
    if ('whyNot' in found) note('adapter', `none, since ${found.whyNot}`);
    else winner = await examine(found.adapter);
  } catch (error) {
    options.signal?.throwIfAborted();
    note('FAILED', messageOf(error));
    healthy = false;
  }
  lines.push('', `Of the two, ${winner} is the one to use for ${PRESET}.`);
  return { text: lines.join('\n'), healthy };
}

async function runChecks(checks: KernelCheck[], task: string, watch: Watch): Promise<string[]> {
  const faults: string[] = [];
  for (const [i, some] of chunked(checks, CHECKS_AT_ONCE).entries()) {
    await reportProgress(watch, task, i * CHECKS_AT_ONCE, checks.length);
    faults.push(...(await faultsOf(some)));
  }
  return faults;
}
