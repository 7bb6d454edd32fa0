/** `npm run bench:bundle [FOLDER]`: the kernel tests and the benchmark, for a machine with only Node. */
import { build } from 'esbuild';
import { cp, writeFile } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { REQUIRE } from '../scripts/build-package.ts';

const folder = process.argv[2] ?? 'runs/bench';

await build({
  entryPoints: {
    bench: 'bench/portable.ts',
    child: 'bench/hosts/child.ts',
    'gpu-time': 'bench/gpu-time.ts',
  },
  outdir: folder,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: ['@tensorflow/tfjs-backend-wasm'],
  // As the page is bundled. TF.js's other build is for ES5, and slower.
  mainFields: ['module', 'main'],
  banner: { js: REQUIRE },
  logLevel: 'warning',
});
await writeFile(join(folder, 'package.json'), '{ "type": "module" }\n');
// Dawn's builds for Linux, macOS and Windows.
await cp('node_modules/webgpu', join(folder, 'node_modules/webgpu'), { recursive: true });
for (const file of ['bench/engines/pytorch.py', 'test/oracles/attentive.py']) {
  await cp(file, join(folder, basename(file)));
}
// The oracle builds on the models that are exported.
const isPython = (path: string): boolean => !extname(path) || extname(path) === '.py';
await cp('src', join(folder, 'src'), { recursive: true, filter: isPython });
console.error(`Copy ${folder} anywhere, and in it run: node bench.js --check`);
