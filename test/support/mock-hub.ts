import { createServer } from 'node:http';

export const COMMIT = 'c0ffee'.padEnd(40, '0');

/**
 * Serves `files` as the hub serves the model `owner/model`. Each entry of `faults` spoils one
 * request for the weights: a status, 'drop' (half the bytes, then hang up) or 'stall' (half, then nothing).
 */
export async function startMockHub(files) {
  const hub = { faults: [], requests: [] };
  const server = createServer((request, response) => {
    const [, model, file] = /^\/(.+)\/resolve\/[^/]+\/(.+)$/.exec(request.url) ?? [];
    hub.requests.push({ file, method: request.method, ...request.headers });
    response.setHeader('Access-Control-Allow-Origin', '*');
    if (model !== 'owner/model') return response.writeHead(401).end();
    if (!files[file]) return response.writeHead(404).end();

    const fault = file.endsWith('.safetensors') ? hub.faults.shift() : undefined;
    if (typeof fault === 'number') return response.writeHead(fault).end();
    const from = Number(/\d+/.exec(request.headers.range ?? '0')[0]);
    const body = files[file].subarray(from);
    response.writeHead(from > 0 ? 206 : 200, {
      'Content-Length': body.length,
      'X-Repo-Commit': COMMIT,
      ...(from > 0 && {
        'Content-Range': `bytes ${from}-${files[file].length - 1}/${files[file].length}`,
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
