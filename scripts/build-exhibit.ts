/** Bundles the script and the style of an exported page from the studio's own components. */
import { build, type Plugin } from 'esbuild';
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';

/** Imported on demand by parts that the page has, for features that it does not offer. */
const UNUSED = /(plotly|webgpu\/start|evaluation\/\w+|pretrained\/load|bible)\.(ts|json)$/;

const forOneFile: Plugin = {
  name: 'for-one-file',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /studio\/studio\.ts$/ }, () => ({
      path: resolve('src/studio/exhibit.ts'),
    }));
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
