/** The catalogue, against a local server that stands in for GitHub. */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { CATALOGUE, MRPC } from '../../src/corpus/catalogue.ts';
import { download } from '../../src/storage/catalogue-download.ts';
import { readCorpus } from '../../src/corpus/read.ts';
import { column, lines, pairsOf } from './samples.ts';

const TEXT = 'Good day.\thi\n';
let [requests, intercept] = [[], null];
const server = createServer(({ url }, response) => {
  requests.push(url.split('/').at(-1));
  if (intercept?.(url, response)) return;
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
beforeEach(() => void ([requests, intercept] = [[], null]));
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

const HEADLINES = CATALOGUE.find(({ id }) => id === 'headlines');

test.each([
  [`\n<!DOCTYPE html>\n${'<p>Sign in to the guest network.</p>\n'.repeat(50)}`, /wifi login/],
  ['Access denied\n', /too short/],
])('what a network sends in place of a file without a checksum is refused', async (body, cause) => {
  intercept = (_, response) => response.end(body);
  await expect(download(HEADLINES, {}, host)).rejects.toThrow(cause);
});

test('a busy server is waited for, and a second try fetches only what is missing', async () => {
  const kept = new Map();
  const store = { read: async (key) => kept.get(key), write: async (...file) => kept.set(...file) };
  const waits = ['1', '3600'];
  intercept = (url, response) =>
    url.endsWith('news.txt') &&
    waits.length > 0 &&
    response.writeHead(429, { 'Retry-After': waits.shift() }).end();
  const tasks = [];
  const watch = { onProgress: ({ task }) => tasks.push(task) };
  await expect(download(HEADLINES, watch, host, { store })).rejects.toThrow(/429.*3600 s/);
  expect(tasks).toContain('Waiting 1 s, as the server is busy');
  expect(await download(HEADLINES, {}, host, { store })).toHaveLength(2);
  expect(requests).toEqual(['paper.txt', 'news.txt', 'news.txt', 'news.txt']);
});

test('every entry is pinned to a commit', () => {
  for (const { commit } of [...CATALOGUE, MRPC].flatMap(({ sources }) => sources)) {
    expect(commit).toMatch(/^[0-9a-f]{40}$/);
  }
});
