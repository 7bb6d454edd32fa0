/** Serves the built studio, to this machine alone. */
import { createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { createServer, type Server, type ServerResponse } from 'node:http';
import { extname, join } from 'node:path';
import { HEADERS } from '../security-policy.ts';
import { InputError } from '../errors.ts';

const LOOPBACK = '127.0.0.1';
/** A page elsewhere can point a name of its own at the loopback address; it gets nothing. */
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

const CONTENT_TYPES: Record<string, string | undefined> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.json': 'application/json',
  '.webmanifest': 'application/manifest+json',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

export interface Site {
  folder: string;
  /** 0 for any free one. */
  port: number;
  headers?: Record<string, string>;
  /** The path that the site appears under. */
  base?: string;
}

export async function serveSite({
  folder,
  port,
  headers = HEADERS,
  base = '/',
}: Site): Promise<Server> {
  // A request only ever looks up this table, so no path in it can reach another file.
  const files = new Map(await filesUnder(folder, base).catch(() => []));
  if (!files.has(`${base}index.html`)) {
    throw new InputError(
      `The studio is not built: ${folder} has no index.html. Run npm run build.`,
    );
  }

  const server = createServer(({ method, url = '', headers: { host = '' } }, response) => {
    if (!LOCAL_HOST.test(host)) return refuse(response, 403, 'Open the studio as localhost.');
    if (method !== 'GET' && method !== 'HEAD') return refuse(response, 405, 'Method not allowed.');
    const [path] = url.split('?');
    const file = files.get(path === base ? `${base}index.html` : path);
    if (!file) return refuse(response, 404, 'Not found.');

    const stream = createReadStream(file);
    stream.on('error', () =>
      response.headersSent ? response.destroy() : refuse(response, 404, 'Not found.'),
    );
    stream.on('open', () => {
      response.writeHead(200, {
        ...headers,
        'Content-Type': CONTENT_TYPES[extname(file)] ?? 'application/octet-stream',
        'X-Content-Type-Options': 'nosniff',
        // An asset's name holds the hash of its content.
        'Cache-Control': path.startsWith(`${base}assets/`) ? 'max-age=31536000' : 'no-cache',
      });
      stream.pipe(response);
    });
    response.on('close', () => stream.destroy());
  });

  return new Promise((resolve, reject) => {
    server.once('error', (error: NodeJS.ErrnoException) => {
      const cause = { EADDRINUSE: 'is in use', EACCES: 'is not allowed' }[error.code ?? ''];
      reject(cause ? new InputError(`Port ${port} ${cause}. Choose another with --port.`) : error);
    });
    server.listen(port, LOOPBACK, () => resolve(server));
  });
}

function refuse(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'Content-Type': CONTENT_TYPES['.txt'] }).end(`${text}\n`);
}

/** Each plain file with its address. Links are left out, as they could lead anywhere. */
async function filesUnder(folder: string, base: string): Promise<[url: string, path: string][]> {
  const files: [string, string][] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const [url, path] = [base + encodeURI(entry.name), join(folder, entry.name)];
    if (entry.isFile()) files.push([url, path]);
    if (entry.isDirectory()) files.push(...(await filesUnder(path, `${url}/`)));
  }
  return files;
}
