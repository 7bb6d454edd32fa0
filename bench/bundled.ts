/**
 * Runs a benchmark of JavaScript's own time bundled, as the page is. Run from source, it would time
 * TF.js's build for ES5, and the name that tsx gives every closure as it is made.
 */
import { build } from 'esbuild';
import { spawnSync } from 'node:child_process';
import { REQUIRE } from '../scripts/build-package.ts';

const [name, ...flags] = process.argv.slice(2);
const outfile = `node_modules/.cache/unbraid/${name}.mjs`;

await build({
  entryPoints: [`bench/${name}.ts`],
  outfile,
  bundle: true,
  format: 'esm',
  platform: 'node',
  mainFields: ['module', 'main'],
  banner: { js: REQUIRE },
  logLevel: 'warning',
});
const command = ['--single-threaded-gc', outfile, ...flags];
process.exitCode = spawnSync(process.execPath, command, { stdio: 'inherit' }).status ?? 1;
