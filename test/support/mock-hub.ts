import { createServer } from 'node:http';
import { connect } from 'node:net';

export const COMMIT = 'c0ffee'.padEnd(40, '0');

/**
 * Serves `files` as the hub serves the model `owner/model`. Each entry of `faults` spoils one
 * request for the weights: a status, 'drop' (half the bytes, then hang up) or 'stall' (half, then nothing).
 * `intercept` may answer in the hub's place, as a login page or a filter does. `push` makes a commit.
 */
export async function startMockHub(files) {
  const commits = new Map([[COMMIT, files]]);
  const hub = { faults: [], requests: [], commits, intercept: () => false };
  hub.push = (changes) => commits.set(String(commits.size).repeat(40), { ...files, ...changes });
  const server = createServer((request, response) => {
    const [, model, revision, file] = /^\/(.+)\/resolve\/([^/]+)\/(.+)$/.exec(request.url) ?? [];
    hub.requests.push({ file, method: request.method, ...request.headers });
    response.setHeader('Access-Control-Allow-Origin', '*');
    response.setHeader('Access-Control-Expose-Headers', 'X-Repo-Commit, X-Error-Code');
    if (hub.intercept(file, response)) return;
    if (model !== 'owner/model') return response.writeHead(401).end();
    const commit = /^\w{40}$/.test(revision) ? revision : [...commits.keys()].at(-1);
    const whole = commits.get(commit)?.[file];
    const code = commits.has(commit) ? 'EntryNotFound' : 'RevisionNotFound';
    if (!whole) return response.writeHead(404, { 'X-Error-Code': code }).end();

    const fault = file.endsWith('.safetensors') ? hub.faults.shift() : undefined;
    if (typeof fault === 'number') return response.writeHead(fault).end();
    const from = Number(/\d+/.exec(request.headers.range ?? '0')[0]);
    const body = whole.subarray(from);
    response.writeHead(from > 0 ? 206 : 200, {
      'Content-Length': body.length,
      'X-Repo-Commit': commit,
      ...(from > 0 && {
        'Content-Range': `bytes ${from}-${whole.length - 1}/${whole.length}`,
      }),
    });
    if (!fault) return response.end(body);
    response.write(body.subarray(0, body.length >> 1));
    hub.hangUp = () => response.destroy();
    if (fault === 'drop') setTimeout(hub.hangUp, 50);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  hub.endpoint = `http://127.0.0.1:${server.address().port}`;
  hub.close = () => {
    server.closeAllConnections();
    server.close();
  };
  return hub;
}

/** A proxy that notes each tunnel that it is asked for, and leads them all to the local server at `url`. */
export async function startProxy(url) {
  const tunnels = [];
  const proxy = createServer().on('connect', (request, socket) => {
    tunnels.push(request.url);
    const onward = connect(Number(new URL(url).port), '127.0.0.1');
    for (const end of [socket, onward]) end.on('error', () => {});
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(onward).pipe(socket);
  });
  await new Promise((resolve) => proxy.listen(0, '127.0.0.1', resolve));
  return { address: `127.0.0.1:${proxy.address().port}`, tunnels, close: () => proxy.close() };
}
