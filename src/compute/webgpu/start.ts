/** Creates a device on the adapter and makes it TF.js's backend. */
import { DeviceError } from '../../support/errors.ts';

export async function startWebGpu(
  _adapter: GPUAdapter,
): Promise<{ caughtUp(): Promise<void>; failed: Promise<DeviceError> }> {
  throw new DeviceError('No kernels are registered.');
}
