import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Tests compare bits, which a machine's own GPU would not give. WebGPU's tests ask for it by name.
    env: { UNBRAID_BACKEND: 'wasm' },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The default leaves one of two cores idle.
    maxWorkers: Math.min(4, availableParallelism()),
  },
});
