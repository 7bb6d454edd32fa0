/** Bundles the command line with all it needs, so that the package has no dependencies. */
import { build } from 'esbuild';
import { chmod, rm } from 'node:fs/promises';
import { join } from 'node:path';

/** Bundled CommonJS packages still call `require` for Node's own modules. */
const REQUIRE = `import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);`;

/** Gives the path of the program. */
export async function buildCommandLine(folder: string): Promise<string> {
  await rm(folder, { recursive: true, force: true });
  await build({
    entryPoints: ['src/cli/main.ts'],
    outdir: folder,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    banner: { js: REQUIRE },
    logLevel: 'warning',
  });
  const program = join(folder, 'main.js');
  await chmod(program, 0o755);
  return program;
}
