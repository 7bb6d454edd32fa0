/**
 * Dresses the software adapter as a laptop's GPU, and gives it a fault. The function is also run from
 * its text in a worker, so it uses nothing outside itself. It gives the way to undo all this.
 *
 * `idle` computes nothing, and `wrong` has a `tanh` that is a little off. The others pass the
 * self-test: from a run's third step `garbled` reads NaN, `silent` never answers a read, and `lost`
 * loses its device. `fickle` loses it as soon as a run uses it. `none` is sound, and as slow as the
 * software adapter is.
 */
export function spoilGpu(fault, selfTestSteps = 3) {
  const undos = [];
  const value = { vendor: 'intel', architecture: 'gen-12lp', device: '', description: '' };
  // Steps are counted by their clipping of the gradients.
  let [device, steps] = [null, 0];
  const patches = [
    [GPU, 'requestAdapter', async (call) => Object.defineProperty(await call(), 'info', { value })],
    [
      GPUAdapter,
      'requestDevice',
      async (call) => {
        steps = -selfTestSteps;
        return (device = await call());
      },
    ],
    [
      GPUComputePassEncoder,
      'setPipeline',
      (call, { label }) => {
        if (label === 'gradient norm' && ++steps === 3 && fault === 'lost') device.destroy();
        if (label === 'gru' && steps === 0 && fault === 'fickle') device.destroy();
        return call();
      },
    ],
    [GPUComputePassEncoder, 'dispatchWorkgroups', (call) => fault === 'idle' || call()],
    [
      GPUDevice,
      'createShaderModule',
      (call, shader) => {
        if (fault === 'wrong')
          shader.code = shader.code.replace('return tanh', 'return 0.99 * tanh');
        return call();
      },
    ],
    [
      GPUBuffer,
      'mapAsync',
      (call) => (fault === 'silent' && steps >= 3 ? new Promise(() => {}) : call()),
    ],
    [
      GPUBuffer,
      'getMappedRange',
      (call) =>
        fault === 'garbled' && steps >= 3
          ? new Float32Array(call().byteLength / 4).fill(NaN).buffer
          : call(),
    ],
  ];
  for (const [{ prototype }, name, patch] of patches) {
    const original = prototype[name];
    prototype[name] = function (...args) {
      return patch(() => original.apply(this, args), ...args);
    };
    undos.push(() => (prototype[name] = original));
  }
  return () => undos.forEach((undo) => undo());
}
