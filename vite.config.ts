import { fileURLToPath } from 'node:url';
import locales from '@react-aria/optimize-locales-plugin';
import react from '@vitejs/plugin-react';
import { defineConfig, normalizePath, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { CONTENT_SECURITY_POLICY, ISOLATION_HEADERS } from './src/support/security-policy.ts';

const CONFINED_WORKER = normalizePath(
  fileURLToPath(new URL('src/studio/rpc/confined-worker.ts', import.meta.url)),
);

/** Makes the content security policy hold in the page and its workers with no help from a host. */
function confine(): Plugin {
  return {
    name: 'unbraid:confine',
    // The development server's hot reloading needs inline scripts and a socket.
    apply: 'build',
    transformIndexHtml: (html) =>
      html.replace(
        /<meta charset[^>]*>/i,
        `$&\n    <meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}" />`,
      ),
    transform: (code) =>
      /new Worker\(\s*new URL\(/.test(code)
        ? { code: `${code}\nimport { Worker } from ${JSON.stringify(CONFINED_WORKER)};`, map: null }
        : null,
  };
}

const SOURCE = normalizePath(fileURLToPath(new URL('src', import.meta.url)));
const NO_MODEL = '\0unbraid:no-model';

/**
 * The page and each worker are bundled apart, and all of them read the methods' descriptors. Only
 * the trainer gets the models that those import on demand, so the site holds one copy of TF.js.
 */
function modelsInTrainerOnly(): Plugin {
  let isTrainer = false;
  return {
    name: 'unbraid:models-in-trainer-only',
    apply: 'build',
    enforce: 'pre',
    buildStart({ input }) {
      isTrainer = Object.values(input).some((file) => /workers[\\/]trainer\.ts$/.test(file));
    },
    resolveId(_source, importer, { kind }) {
      const inModels = ['methods', 'models'].some((dir) =>
        importer?.startsWith(`${SOURCE}/${dir}/`),
      );
      return !isTrainer && inModels && kind === 'dynamic-import' ? NO_MODEL : null;
    },
    load: (id) => (id === NO_MODEL ? `throw new Error('Only the trainer runs models.');` : null),
    renderChunk(_code, { name, moduleIds }) {
      if (isTrainer || !moduleIds.some((id) => id.includes('/@tensorflow/'))) return;
      this.error(`The chunk "${name}" holds TF.js, which only the trainer may load.`);
    },
  };
}

// The page is in English, and the drop zone's hints in thirty languages would slow its first load.
const englishOnly = locales.vite({ locales: ['en-US'] });

const offline = VitePWA({
  strategies: 'injectManifest',
  srcDir: 'workers',
  filename: 'offline.ts',
  injectRegister: false,
  injectManifest: {
    rollupFormat: 'iife',
    globPatterns: ['**/*'],
    // Every browser that can run the studio reads KaTeX's woff2 fonts. Learn's recordings come on request.
    globIgnores: ['**/*.{ttf,woff,recording}', 'manifest.webmanifest'],
    maximumFileSizeToCacheInBytes: 32 * 2 ** 20,
  },
  includeManifestIcons: false,
  manifest: {
    name: 'Unbraid',
    short_name: 'Unbraid',
    description: "Train models that pull a sentence's style apart from its content.",
    display: 'standalone',
    background_color: '#ffffff',
    theme_color: '#ffffff',
    icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
  },
});

export default defineConfig({
  base: './',
  plugins: [react(), englishOnly, confine(), modelsInTrainerOnly(), offline],
  worker: { format: 'es', plugins: () => [confine(), modelsInTrainerOnly()] },
  build: { outDir: 'dist/site', target: 'es2023', chunkSizeWarningLimit: 2500 },
  server: { headers: ISOLATION_HEADERS },
  preview: { headers: ISOLATION_HEADERS },
});
