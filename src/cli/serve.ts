/** `unbraid`, with no command: serves the studio. */
import type { Command } from 'commander';
import { spawn } from 'node:child_process';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { InputError } from '../support/errors.ts';
import { wholeNumber } from '../support/node/flags.ts';
import { serveSite } from '../support/node/static-server.ts';
import { print } from '../support/node/terminal.ts';

/** A browser keeps runs by address, so the port never moves by itself. */
const DEFAULT_PORT = 7243;
/** From src/cli and from dist/cli alike. */
const SITE = fileURLToPath(new URL('../../dist/site', import.meta.url));

export function register(program: Command): void {
  program
    .command('serve', { isDefault: true })
    .description('serve the studio on localhost (the default)')
    .option('--port <n>', 'the port; 0 for any free one', wholeNumber(0, 65535), DEFAULT_PORT)
    .option('--no-open', 'do not open a browser')
    .allowExcessArguments()
    .action(serve);
}

async function serve(flags: { port: number; open: boolean }, { args }: Command): Promise<void> {
  if (args.length > 0)
    throw new InputError(`There is no command "${args[0]}". See unbraid --help.`);
  const server = await serveSite({ folder: SITE, port: flags.port });
  const url = `http://localhost:${(server.address() as AddressInfo).port}/`;
  await print(`Unbraid is at ${url}`);
  if (flags.open && process.stdout.isTTY) openBrowser(url);
}

function openBrowser(url: string): void {
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };
  spawn(openers[process.platform] ?? 'xdg-open', [url], { stdio: 'ignore', detached: true })
    .on('error', () => {}) // Without a desktop, the printed address is enough.
    .unref();
}
