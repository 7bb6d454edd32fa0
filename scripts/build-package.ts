/** Bundles the command line and the library with all they need, so that the package has no dependencies. */
import { build, type BuildOptions } from 'esbuild';
import { chmod, rm } from 'node:fs/promises';
import { join } from 'node:path';

/** Bundled CommonJS packages still call `require` for Node's own modules. */
export const REQUIRE = `import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);`;

/** Gives the files that went in. */
async function bundle(options: BuildOptions): Promise<string[]> {
  const { metafile } = await build({
    bundle: true,
    splitting: true,
    format: 'esm',
    metafile: true,
    logLevel: 'warning',
    ...options,
  });
  return Object.values(metafile!.outputs).flatMap(({ inputs }) => Object.keys(inputs));
}

/** Writes cli/main.js and node/index.js, which share their chunks. */
export async function buildForNode(folder: string): Promise<string[]> {
  for (const part of ['cli', 'node'])
    await rm(join(folder, part), { recursive: true, force: true });
  const inputs = await bundle({
    entryPoints: { 'cli/main': 'src/cli/main.ts', 'node/index': 'src/index.ts' },
    outdir: folder,
    chunkNames: 'node/[name]-[hash]',
    platform: 'node',
    target: 'node20',
    banner: { js: REQUIRE },
  });
  await chmod(join(folder, 'cli/main.js'), 0o755);
  return inputs;
}

/** Writes browser/index.js, which a page can import as it is. */
export async function buildForBrowsers(folder: string): Promise<string[]> {
  await rm(join(folder, 'browser'), { recursive: true, force: true });
  return bundle({
    entryPoints: ['src/index.ts'],
    outdir: join(folder, 'browser'),
    target: 'es2023',
    minify: true,
    // Drops the code for Node, whose imports a user's bundler would try to follow.
    define: { 'globalThis.process': 'undefined' },
  });
}
