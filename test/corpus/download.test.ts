/** The catalogue, against a local server that stands in for GitHub. */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CATALOGUE, MRPC } from '../../src/corpus/catalogue.ts';
import { download } from '../../src/storage/catalogue-download.ts';
import { readCorpus } from '../../src/corpus/read.ts';
import { column, lines, pairsOf } from './samples.ts';

const TEXT = 'Good day.\thi\n';
const server = createServer(({ url }, response) => {
  if (url.endsWith('/whole')) response.end(TEXT);
  else if (url.endsWith('/stalled')) response.write(TEXT);
  else if (url.endsWith('/cut')) response.write(TEXT, () => response.destroy());
  else if (url.includes('/title/')) response.end(lines(column(pairsOf(50, url.length), 0)));
  else response.writeHead(404).end();
});
let host;

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  host = `http://127.0.0.1:${server.address().port}`;
});
afterAll(() => server.close().closeAllConnections());

const fetchOne = (file, watch = {}) =>
  download({ sources: [{ repository: 'a/b', commit: 'c', files: [file] }] }, watch, host);

test('a file is held to its checksum', async () => {
  const sha256 = createHash('sha256').update(TEXT).digest('hex');
  const [{ path, bytes }] = await fetchOne({ path: 'data/whole', sha256 });
  expect([path, Buffer.from(bytes).toString()]).toEqual(['whole', TEXT]);
  await expect(fetchOne({ path: 'whole', sha256: '0'.repeat(64) })).rejects.toThrow(
    /sha256 differs/,
  );
});

test('a file that is missing or cut off is named', async () => {
  await expect(fetchOne({ path: 'gone' })).rejects.toThrow(/c\/gone \(the server answered 404\)/);
  await expect(fetchOne({ path: 'cut' })).rejects.toThrow(/Could not download .*c\/cut/);
});

test('a download can be cancelled half way', async () => {
  const stop = new AbortController();
  let reports = 0;
  const watch = { signal: stop.signal, onProgress: () => ++reports === 2 && stop.abort() };
  await expect(fetchOne({ path: 'stalled' }, watch)).rejects.toMatchObject({ name: 'AbortError' });
});

test('the full Headlines corpus is a file a style', async () => {
  const entry = CATALOGUE.find(({ id }) => id === 'headlines');
  const { corpus } = await readCorpus(await download(entry, {}, host), entry.corrections);
  expect(corpus.styles).toEqual(['news', 'paper']);
  expect(corpus.sentences.map(({ group }) => group)).toEqual(Array(100).fill(null));
});

test('every entry is pinned to a commit', () => {
  for (const { commit } of [...CATALOGUE, MRPC].flatMap(({ sources }) => sources)) {
    expect(commit).toMatch(/^[0-9a-f]{40}$/);
  }
});
