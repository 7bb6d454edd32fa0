/**
 * A Chromium with a profile on disk and none of Playwright's flags, which turn off the throttling of
 * hidden tabs. A test can kill it, hide its tabs, or freeze it as a closed lid does.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from '@playwright/test';
import { CHROMIUM_FLAGS, findChromium } from '../../scripts/browser.js';

export async function launchOwnBrowser(profile) {
  const flags = ['--headless', '--no-sandbox', '--window-size=1280,860', '--password-store=basic'];
  const child = spawn(
    findChromium(),
    [...CHROMIUM_FLAGS, ...flags, '--remote-debugging-port=0', `--user-data-dir=${profile}`],
    { detached: true, stdio: ['ignore', 'ignore', 'pipe'] },
  );
  const exited = once(child, 'exit');
  /** To the browser and every process that it has started. */
  const signal = (name) => process.kill(-child.pid, name);
  const endpoint = await new Promise((resolve, reject) => {
    let log = '';
    child.stderr.on('data', (text) => {
      const [found] = /ws:\/\/\S+(?=\s)/.exec((log += text)) ?? [];
      if (found) resolve(found);
    });
    exited.then(() => reject(new Error(`Chromium did not start.\n${log}`)), reject);
  });
  const endpoints = `http://${new URL(endpoint).host}/json`;
  let connection;
  const own = {
    context: undefined,
    signal,
    async connect() {
      connection = await chromium.connectOverCDP(endpoint, { timeout: 120_000 });
      [own.context] = connection.contexts();
      // The service worker would cache the whole site at each start.
      await own.context.addInitScript(() => delete Navigator.prototype.serviceWorker);
    },
    /** A tab stays visible for as long as Playwright is connected, so this also disconnects. */
    async hideTabs() {
      await connection.close();
      await fetch(`${endpoints}/new`, { method: 'PUT' });
    },
    /** Needs no connection. */
    async addresses() {
      return (await (await fetch(`${endpoints}/list`)).json()).map(({ url }) => url).join(' ');
    },
    async kill() {
      if (child.exitCode === null && child.signalCode === null) signal('SIGKILL');
      await exited;
    },
  };
  await own.connect();
  return own;
}
