/**
 * Browser tests drive the production build. So that several can run at once, UNBRAID_PORT,
 * UNBRAID_SITE and UNBRAID_TEST_OUTPUT move the port, the site and the results; UNBRAID_URL names
 * a server that is running already.
 */
import { defineConfig } from '@playwright/test';
import { CHROMIUM_FLAGS, findChromium } from './scripts/browser.js';

const { UNBRAID_URL, UNBRAID_PORT = '7244', UNBRAID_TEST_OUTPUT = 'test-results' } = process.env;
const baseURL = UNBRAID_URL ?? `http://localhost:${UNBRAID_PORT}/`;

// As in vitest.config.ts, for the commands that these tests start.
process.env.UNBRAID_BACKEND = 'wasm';

/** Left out of `npm test`, to keep it under ten minutes on two cores. */
const SLOW = /(faults|homework|kills|offline|storage|training)\.spec/;

export default defineConfig({
  projects: [
    { name: 'e2e', testDir: 'test/e2e', testIgnore: SLOW },
    { name: 'slow', testDir: 'test/e2e', testMatch: SLOW },
    // A software GPU compiles and computes on the same few cores as all else.
    { name: 'systems', testDir: 'test/systems', timeout: 900_000, expect: { timeout: 400_000 } },
  ],
  outputDir: UNBRAID_TEST_OUTPUT,
  // Training uses every core, so a second browser would only slow the first.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 600_000,
  expect: { timeout: 150_000 },
  use: {
    baseURL,
    viewport: { width: 1280, height: 720 },
    // The service worker caches the whole site on each first visit. Tests of it turn it back on.
    serviceWorkers: 'block',
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS },
  },
  webServer: UNBRAID_URL
    ? undefined
    : { command: `node --import tsx test/support/serve.ts ${UNBRAID_PORT}`, url: baseURL },
});
