import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/pytorch/*.check.ts'], testTimeout: 900_000 },
});
