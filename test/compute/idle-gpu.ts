import { vi } from 'vitest';

/**
 * From now on the device checks every buffer, binding and shader but computes nothing, which a
 * software adapter can do at any size. The spy is called with each dispatch's workgroups.
 */
export function skipTheWork() {
  return vi.spyOn(GPUComputePassEncoder.prototype, 'dispatchWorkgroups').mockReturnValue();
}
