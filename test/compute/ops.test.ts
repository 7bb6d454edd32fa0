/** Holds both backends to the twins. `BACKEND=wasm` or `BACKEND=webgpu` runs one alone. */
import { beforeAll, describe, test } from 'vitest';
import { startBackend } from '../../src/compute/backend.ts';
import { CHECKS } from './suite.ts';

const backends = (['wasm', 'webgpu'] as const).filter(
  (name) => name === (process.env.BACKEND ?? name),
);

describe.each(backends)('%s', (backend) => {
  beforeAll(() => startBackend(backend));
  for (const { name, run } of CHECKS) test(name, run);
});
