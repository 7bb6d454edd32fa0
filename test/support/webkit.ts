/** WebKitGTK through its own WebDriver, with as much of a Playwright page as the tests use. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect } from '@playwright/test';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export async function launchWebKit(env = {}) {
  const port = await freePort();
  const driver = spawn('xvfb-run', ['--auto-servernum', 'WebKitWebDriver', `--port=${port}`], {
    env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: '1', ...env },
    detached: true,
    stdio: 'ignore',
  });
  const close = () => void process.kill(-driver.pid);
  const ask = async (path, body = undefined) => {
    const request = body && { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  try {
    await expect(() => ask('status')).toPass({ timeout: 60_000 });
    const { sessionId } = await ask('session', { capabilities: {} });
    const command = (path, body) => ask(`session/${sessionId}/${path}`, body);
    await command('window/rect', { width: 1280, height: 800 });
    const page = {
      goto: (url) => command('url', { url }),
      reload: () => command('refresh', {}),
      evaluate: (job, argument = null) =>
        command('execute/sync', { script: `return (${job})(arguments[0]);`, args: [argument] }),
    };
    return { page, close };
  } catch (error) {
    close();
    throw error;
  }
}
