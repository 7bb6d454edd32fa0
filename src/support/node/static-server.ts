/** Serves the built studio, to this machine alone. */
import { lookup } from 'mrmime';
import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createServer, type Server, type ServerResponse } from 'node:http';
import { join, relative, sep } from 'node:path';
import { HEADERS } from '../security-policy.ts';
import { InputError } from '../errors.ts';

const LOOPBACK = '127.0.0.1';
/** A page elsewhere can point a name of its own at the loopback address; it gets nothing. */
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

export interface Site {
  folder: string;
  /** 0 for any free one. */
  port: number;
  headers?: Record<string, string>;
  /** The path that the site appears under. */
  base?: string;
}

export async function serveSite(site: Site): Promise<Server> {
  const { folder, port, headers = HEADERS, base = '/' } = site;
  // A request only ever looks up this table, so no path in it can reach another file.
  const files = new Map(await filesUnder(folder, base).catch(() => []));
  if (!files.has(`${base}index.html`)) {
    throw new InputError(
      `The studio is not built: ${folder} has no index.html. Run npm run build.`,
    );
  }

  const server = createServer(async ({ method, url = '', headers: { host = '' } }, response) => {
    if (!LOCAL_HOST.test(host)) return refuse(response, 403, 'Open the studio as localhost.');
    if (method !== 'GET' && method !== 'HEAD') return refuse(response, 405, 'Method not allowed.');
    const [path] = url.split('?');
    const file = files.get(path === base ? `${base}index.html` : path);
    const bytes = file && (await readFile(file).catch(() => null));
    if (!bytes) return refuse(response, 404, 'Not found.');
    response.writeHead(200, {
      ...headers,
      'Content-Type': (lookup(file) ?? 'application/octet-stream').replace(
        /^text.*/,
        '$&; charset=utf-8',
      ),
      'X-Content-Type-Options': 'nosniff',
      // An asset's name holds the hash of its content.
      'Cache-Control': path.startsWith(`${base}assets/`) ? 'max-age=31536000' : 'no-cache',
    });
    response.end(bytes);
  });

  await once(server.listen(port, LOOPBACK), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = { EADDRINUSE: 'is in use', EACCES: 'is not allowed' }[error.code ?? ''];
    throw cause ? new InputError(`Port ${port} ${cause}. Choose another with --port.`) : error;
  });
  return server;
}

function refuse(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`${text}\n`);
}

/** Each plain file with its address. Links are left out, as they could lead anywhere. */
async function filesUnder(folder: string, base: string): Promise<[url: string, path: string][]> {
  return (await readdir(folder, { withFileTypes: true, recursive: true }))
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((path) => [base + encodeURI(relative(folder, path).replaceAll(sep, '/')), path]);
}
