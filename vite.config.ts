import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

/** Threads share memory only in a cross-origin isolated page. */
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export default defineConfig({
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  build: { outDir: 'dist/site', target: 'es2023' },
  server: { headers: ISOLATION },
  preview: { headers: ISOLATION },
});
