/** Builds the static site into dist/site, and the command line, with all it needs, into dist/cli. */
import { build as bundle } from 'esbuild';
import { chmod, rm } from 'node:fs/promises';
import { build as buildSite } from 'vite';

/** Bundled CommonJS packages still call `require` for Node's own modules. */
const REQUIRE = `import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);`;

async function buildCommandLine(): Promise<void> {
  await rm('dist/cli', { recursive: true, force: true });
  await bundle({
    entryPoints: ['src/cli/main.ts'],
    outdir: 'dist/cli',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    // Where a package has both, its ES module lets the unused parts be left out.
    mainFields: ['module', 'main'],
    banner: { js: REQUIRE },
    logLevel: 'warning',
  });
  await chmod('dist/cli/main.js', 0o755);
}

await buildSite({ logLevel: 'warn' });
await buildCommandLine();
