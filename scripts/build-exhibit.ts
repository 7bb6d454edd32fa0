/** Bundles the script and the style of an exported page from the studio's own components. */
import { build, type Plugin } from 'esbuild';
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';

/** Imported on demand by parts that the page has, for features that it does not offer. */
const UNUSED = /(plotly|webgpu\/start|evaluation\/\w+|pretrained\/load|bible)\.(ts|json)$/;

/** Packages of which the page needs a part. The rest would be a fifth of its size. */
const SLIMMED = {
  '@tensorflow/tfjs': `export * from '@tensorflow/tfjs-core'; import '@tensorflow/tfjs-backend-cpu';`,
  // zod's messages in other languages.
  '../locales/index.js': '',
};

const forOneFile: Plugin = {
  name: 'for-one-file',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /studio\/studio\.ts$/ }, () => ({
      path: resolve('src/studio/exhibit.ts'),
    }));
    for (const [name, contents] of Object.entries(SLIMMED)) {
      const filter = new RegExp(`^${name}$`);
      onResolve({ filter }, () => ({ path: name, namespace: 'slimmed' }));
      onLoad({ filter, namespace: 'slimmed' }, () => ({ contents, resolveDir: '.' }));
    }
    onResolve({ filter: UNUSED }, ({ path, kind }) =>
      kind === 'dynamic-import' ? { path, namespace: 'unused' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'unused' }, ({ path }) => ({
      contents: `throw new Error(${JSON.stringify(`An exported page has no ${path}.`)});`,
    }));
  },
};

const { outputFiles } = await build({
  entryPoints: ['src/ui/exhibit/main.tsx'],
  outdir: 'exhibit',
  write: false,
  bundle: true,
  minify: true,
  target: 'es2023',
  loader: { '.woff2': 'dataurl' },
  define: { 'globalThis.process': 'undefined', 'process.env.NODE_ENV': '"production"' },
  plugins: [forOneFile],
  logLevel: 'warning',
});
const [script, style] = ['.js', '.css'].map(
  (ending) => outputFiles.find(({ path }) => path.endsWith(ending))!.text,
);
// After "<!--", HTML would not take "</script>" for the script's end.
const inline = script.replaceAll('<!--', String.raw`\x3C!--`);
writeFileSync('src/generated/exhibit.json', JSON.stringify({ script: inline, style }));
