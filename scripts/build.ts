/** Builds dist: the static site, the command line, the library, and the notices for them all. */
import { writeFileSync } from 'node:fs';
import { build, type Plugin } from 'vite';
import { buildDeclarations } from './build-declarations.ts';
import { noticesFor } from './build-notices.ts';
import { buildForBrowsers, buildForNode } from './build-package.ts';

/** Out of a plugin's sight: the service worker's parts, and the WebAssembly's standard library. */
const UNSEEN = [
  'workbox-core',
  'workbox-precaching',
  'workbox-routing',
  'workbox-strategies',
  'assemblyscript',
];

const bundled = UNSEEN.map((name) => `node_modules/${name}`);
const listBundled = (): Plugin => ({
  name: 'unbraid:list-bundled',
  renderChunk: (_code, { moduleIds }) => void bundled.push(...moduleIds),
});

await build({
  logLevel: 'warn',
  plugins: [listBundled()],
  worker: { plugins: () => [listBundled()] },
});
bundled.push(...(await buildForBrowsers('dist')), ...(await buildForNode('dist')));
buildDeclarations('dist/types');

// The site and the browsers' library may each be copied to a host on its own.
const notices = noticesFor(bundled);
for (const folder of ['dist', 'dist/site', 'dist/browser']) {
  writeFileSync(`${folder}/THIRD-PARTY-NOTICES.txt`, notices);
}
