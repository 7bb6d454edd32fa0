/** The kernel tests without a test runner, for a machine that has only the bundle. */
import { startBackend } from '../src/compute/backend.ts';
import { messageOf } from '../src/support/errors.ts';
import { CHECKS } from '../test/compute/suite.ts';

export async function checkKernels(backends: ('wasm' | 'webgpu')[]): Promise<boolean> {
  let allPass = true;
  for (const backend of backends) {
    const { detail } = await startBackend(backend);
    let passed = 0;
    for (const { name, run } of CHECKS) {
      await run().then(
        () => passed++,
        (error: unknown) => console.error(`FAILED on ${backend}: ${name}: ${messageOf(error)}`),
      );
    }
    console.error(`${passed} of ${CHECKS.length} kernel checks pass on ${backend} (${detail}).`);
    allPass &&= passed === CHECKS.length;
  }
  return allPass;
}
