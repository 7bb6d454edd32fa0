import { unzipSync, zipSync } from 'fflate';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { buildForNode } from '../../scripts/build-package.ts';
import { readRecording } from '../../src/storage/recording.ts';
import { readRunFile } from '../../src/storage/run-file.ts';
import { chunked } from '../../src/support/arrays.ts';
import { startProxy } from '../support/mock-hub.ts';
import { IS_WINDOWS, NEEDS_POSIX } from '../support/posix.ts';
import { TINY, toyCorpus } from '../support/toy-corpus.ts';

const cwd = mkdtempSync(join(tmpdir(), 'unbraid-'));
const env = { ...process.env, UNBRAID_THREADS: '1', XDG_CACHE_HOME: join(cwd, 'cache') };
const SMALL = Object.entries(TINY).flatMap(([key, value]) => ['--set', `${key}=${value}`]);
let program;

function unbraid(args, input = '') {
  const options = { cwd, env, input, encoding: 'utf8' };
  return spawnSync(process.execPath, [program, ...args], options);
}

function succeed(args, input) {
  const { status, stdout, stderr } = unbraid(args, input);
  expect(status, stderr).toBe(0);
  return stdout;
}

const read = (file) => readRunFile(readFileSync(join(cwd, file)), file);
const trainArgs = (...more) => ['train', 'toy.tsv', ...SMALL, '--set', 'steps=40', ...more];

beforeAll(async () => {
  writeFileSync(join(cwd, 'package.json'), '{"type": "module"}');
  await buildForNode(cwd);
  program = join(cwd, 'cli/main.js');
  const pairs = chunked(toyCorpus().sentences, 2).map(([a, b]) => `${a.text}\t${b.text}\n`);
  writeFileSync(join(cwd, 'toy.tsv'), `plain\tgrand\n${pairs.join('')}`);
  succeed(trainArgs('--out', 'runs/whole.unbraid', '--frames', '2'));
});

afterAll(() => rmSync(cwd, { recursive: true }));

test('a run that is stopped and resumed ends as an unbroken one, with or without frames', () => {
  succeed(trainArgs('--out', 'part.unbraid', '--steps', '17', '--frames', '0', '--without-corpus'));
  expect(read('part.unbraid')).toMatchObject({ checkpoint: { step: 17 }, history: { frames: [] } });

  const resume = ['train', '--resume', 'part.unbraid', '--out', 'part.unbraid', '--frames', '0'];
  expect(unbraid(resume).stderr).toContain('saved without its corpus');
  succeed([...resume, 'toy.tsv']);
  expect(read('part.unbraid').corpus).toBeNull();
  const whole = read('runs/whole.unbraid');
  expect(read('part.unbraid').checkpoint).toEqual(whole.checkpoint);
  expect(whole.history.frames.map(({ step }) => step)).toEqual([0, 20, 40]);
});

test('export writes a folder, a zip or a page, and never over its run', () => {
  const exporting = (kind, out, ...more) => [
    'export',
    'runs/whole.unbraid',
    '--as',
    kind,
    '--out',
    out,
    ...more,
  ];
  succeed(exporting('pytorch', 'torch'));
  expect(readdirSync(join(cwd, 'torch'))).toEqual(
    expect.arrayContaining(['model.py', 'model.safetensors', 'tokeniser.py']),
  );
  writeFileSync(join(cwd, 'torch/model.py'), 'mine');
  expect(unbraid(exporting('pytorch', 'torch')).stderr).toMatch(
    /already has model\.py.*--overwrite/s,
  );
  expect(readFileSync(join(cwd, 'torch/model.py'), 'utf8')).toBe('mine');
  succeed(exporting('pytorch', 'torch', '--overwrite'));
  expect(readFileSync(join(cwd, 'torch/model.py'), 'utf8')).toContain('def load');
  succeed(exporting('vectors', 'vectors.zip', '--without-text'));
  const { 'metadata.tsv': metadata } = unzipSync(readFileSync(join(cwd, 'vectors.zip')));
  expect(String(Buffer.from(metadata))).toMatch(/^style\tgroup\tsplit\n/);

  const sampleOf = (...more) => {
    succeed(exporting('html', 'run.html', ...more));
    const [, base64] = /id="recording".*?>(.*?)</.exec(readFileSync(join(cwd, 'run.html'), 'utf8'));
    return JSON.stringify(readRecording(Buffer.from(base64, 'base64')).history);
  };
  expect(sampleOf()).toContain('forsooth');
  expect(sampleOf('--without-text')).not.toContain('forsooth');
  expect(unbraid(exporting('html', 'runs/whole.unbraid')).stderr).toContain('it is the run file');
});

test('encode and rewrite give exactly one line for each line', () => {
  const long = 'so the king sees gold and '.repeat(12);
  const input = `\ufeffSo a dog finds bread.\r\n\nodd\u2028breaks\rinside\n${long}`;
  const vectors = succeed(['encode', 'runs/whole.unbraid'], input).trimEnd().split('\n');
  const sizes = vectors.map((line) => Object.values(JSON.parse(line)).map((v) => v.length));
  expect(sizes).toEqual(Array(4).fill([TINY.styleSize, TINY.contentSize]));

  const rewrite = [
    'rewrite',
    'runs/whole.unbraid',
    '--to',
    'grand',
    '--beam',
    '2',
    '--sample',
    '10',
  ];
  expect(succeed(rewrite, input)).toMatch(/^.+\n\n.*\n.+\n$/);
});

test('a fork goes on from its parent, and one that diverges writes nothing', () => {
  const fork = ['train', '--fork', 'runs/whole.unbraid', '--frames', '0', '--out', 'fork.unbraid'];
  succeed([...fork, '--set', 'steps=42']);
  const { record, checkpoint } = read('fork.unbraid');
  expect([record.forkedFrom.step, checkpoint.step]).toEqual([40, 42]);

  const { status, stderr } = unbraid([
    ...fork,
    '--set',
    'method=adnet',
    '--set',
    'learningRate=10',
  ]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/starts from step 0[^]*loss was .* Try --set learningRate=0.005/);
  expect(read('fork.unbraid').record).toEqual(record);
});

test('a run that diverges before its first save is not told to fork', () => {
  const changes = ['--set', 'method=adnet', '--set', 'learningRate=10'];
  const { stderr } = unbraid(['train', ...changes, '--backend', 'wasm', '--out', 'never.unbraid']);
  expect(stderr).toMatch(/Try --set learningRate=[\d.]+\.$/m);
});

test('in a checkout, paths are from the caller, and standard output holds results alone', () => {
  succeed(
    trainArgs('--preset', 'seq2seq', '--steps', '0', '--frames', '0', '--out', 'plain.unbraid'),
  );
  const checkout = join(import.meta.dirname, '../..');
  // npm is a batch file on Windows, which only a shell can run.
  const command = `npm --prefix "${checkout}" run -s cli -- encode plain.unbraid`;
  const { stdout } = spawnSync(command, { cwd, env, input: 'So.', encoding: 'utf8', shell: true });
  expect(JSON.parse(stdout)).toEqual({ style: [], content: expect.any(Array) });
});

test('Ctrl-C saves the run where it stands', async ({ skip }) => {
  skip(IS_WINDOWS, NEEDS_POSIX);
  const args = trainArgs('--out', 'cut.unbraid', '--set', 'steps=1000000', '--frames', '0');
  const child = spawn(process.execPath, [program, ...args], { cwd, env });
  child.stderr.on('data', (text) => /^step \d/m.test(text) && child.kill('SIGINT'));
  expect(await once(child, 'exit')).toEqual([130, null]);
  expect(read('cut.unbraid').checkpoint.step).toBeGreaterThan(0);
});

/** Resolves once it is training. */
async function startEndless(out) {
  const args = trainArgs('--out', out, '--set', 'steps=1000000', '--frames', '0');
  const child = spawn(process.execPath, [program, ...args], { cwd, env });
  const exit = once(child, 'exit');
  await new Promise((resolve) =>
    child.stderr.on('data', (text) => /^step \d/m.test(text) && resolve()),
  );
  return { child, exit };
}

test('a terminal that closes saves the run where it stands', async ({ skip }) => {
  skip(IS_WINDOWS, NEEDS_POSIX);
  const { child, exit } = await startEndless('hung-up.unbraid');
  child.stderr.destroy();
  child.kill('SIGHUP');
  expect(await exit).toEqual([129, null]);
  expect(read('hung-up.unbraid').checkpoint.step).toBeGreaterThan(0);
});

test('training goes on when nobody reads its progress', ({ skip }) => {
  skip(IS_WINDOWS, NEEDS_POSIX);
  const args = [process.execPath, program, ...trainArgs('--out', 'piped.unbraid', '--frames', '0')];
  spawnSync('sh', ['-c', '"$@" 2>&1 | head -1', 'sh', ...args], { cwd, env });
  expect(read('piped.unbraid').checkpoint.step).toBe(40);
});

test('one training has a file at a time, and what a kill leaves is cleared away', async () => {
  const out = 'busy/run.unbraid';
  const { child, exit } = await startEndless(out);
  const second = unbraid(trainArgs('--out', out));
  child.kill('SIGKILL');
  await exit;
  expect(second.status).toBe(1);
  expect(second.stderr).toContain(`process ${child.pid} is writing it`);

  const lock = readdirSync(join(cwd, 'busy')).find((name) => name.endsWith('.lock'));
  const drafts = [lock.replace(/lock$/, 'partial'), `.run.unbraid.${child.pid}.partial`];
  const foreign = `.notes.txt.${child.pid}.partial`;
  for (const name of [...drafts, foreign]) writeFileSync(join(cwd, 'busy', name), 'half');
  rmSync(join(cwd, out), { force: true });
  succeed(trainArgs('--out', out, '--steps', '1', '--frames', '0'));
  expect(readdirSync(join(cwd, 'busy')).toSorted()).toEqual([foreign, 'run.unbraid']);
});

test('an earlier run is kept beside the new one, unless that goes on from it', () => {
  const quick = ['--out', 'again/a.unbraid', '--frames', '0', '--steps'];
  mkdirSync(join(cwd, 'again'));
  writeFileSync(join(cwd, 'again/a.unbraid'), '');
  succeed(trainArgs(...quick, '1'));
  succeed(['train', '--resume', 'again/a.unbraid', ...quick, '2']);
  const { stderr } = unbraid(['train', '--fork', 'again/a.unbraid', ...quick, '4']);
  expect(stderr).toContain(`is kept as ${join('again', 'a.earlier.unbraid')}`);
  succeed(['train', '--resume', 'again/a.earlier.unbraid', ...quick, '3']);
  const steps = readdirSync(join(cwd, 'again')).map((name) => [
    name,
    read(`again/${name}`).checkpoint.step,
  ]);
  expect(Object.fromEntries(steps)).toEqual({
    'a.unbraid': 3,
    'a.earlier.unbraid': 2,
    'a.earlier-2.unbraid': 4,
  });
});

test.each(['texts/toy.tsv', 'unrelated.zip'])('--out leaves %s as it is', (out) => {
  mkdirSync(join(cwd, 'texts'), { recursive: true });
  writeFileSync(join(cwd, 'texts/toy.tsv'), readFileSync(join(cwd, 'toy.tsv')));
  writeFileSync(join(cwd, 'unrelated.zip'), zipSync({ 'manifest.json': Buffer.from('{}') }));
  const before = readFileSync(join(cwd, out));
  const { status, stderr } = unbraid(['train', 'texts', '--steps', '1', '--out', out]);
  expect([status, readFileSync(join(cwd, out))]).toEqual([1, before]);
  expect(stderr).toContain('is not an Unbraid run file');
});

test.each([100_001, 5_000_000])('a line of %i characters is refused by its number', (length) => {
  for (const command of [['encode'], ['rewrite', '--to', 'grand']]) {
    const { status, stderr } = unbraid(
      [...command, 'runs/whole.unbraid'],
      `a\n${'a '.repeat(length).slice(0, length)}`,
    );
    expect(status).toBe(1);
    expect(stderr).toContain('line 2: past the limit of 100,000 characters');
  }
});

test('a disk that takes only half the file leaves the old one as it was', ({ skip }) => {
  skip(IS_WINDOWS, NEEDS_POSIX);
  const path = join(cwd, 'runs/whole.unbraid');
  const before = readFileSync(path);
  const limited = `ulimit -f ${Math.floor(before.length / 2048)} && exec "$@"`;
  const args = [process.execPath, program, 'train', '--resume', path, '--out', path];
  const { status, stderr } = spawnSync('sh', ['-c', limited, 'sh', ...args], { cwd, env });
  expect(status).toBe(1);
  expect(`${stderr}`).toContain(`unbraid: Could not write ${path}`);
  expect(readFileSync(path).equals(before)).toBe(true);
  expect(readdirSync(join(cwd, 'runs'))).toEqual(['whole.unbraid']);
});

test.each([
  [['trian'], 'no command "trian"'],
  [['train', '--out', 'x', '--set', 'steps=many'], 'steps must be a number'],
  [['train', '--out', 'x', '--resume', 'y', '--seed', '2'], 'cannot be used with'],
  [['train', 'toy.tsv', '--out', 'runs'], 'Could not write runs: it is a folder'],
  [['train', 'toy.tsv', '--out', './toy.tsv'], "it is one of the corpus's files"],
  [['train', '--out', 'x', '--pairing', 'none'], 'need its files'],
  [['encode', 'toy.tsv'], 'toy.tsv is not an Unbraid run file'],
  [['rewrite', 'runs/whole.unbraid', '--to', 'loud'], 'styles are: plain, grand'],
  [['encode', 'runs/whole.unbraid'], 'line 2: it is not UTF-8', Buffer.from('a\n\xff\n', 'latin1')],
])('%j is refused in plain words', (args, message, input = '') => {
  const { status, stdout, stderr } = unbraid(args, input);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('train --catalogue trains on the download, through a proxy, and not on the built-in corpus', async () => {
  // The full Headlines corpus has no checksums, so a mirror can stand in for it.
  const { sentences } = toyCorpus({ paired: false });
  const mirror = createServer(({ url }, response) => {
    const own = sentences.filter(({ style }) => style === Number(url.endsWith('news.txt')));
    response.end(own.map(({ text }) => text).join('\n'));
  });
  await once(mirror.listen(0, '127.0.0.1'), 'listening');
  const UNBRAID_CATALOGUE_MIRROR = `http://127.0.0.1:${mirror.address().port}`;
  const proxy = await startProxy(UNBRAID_CATALOGUE_MIRROR);
  const args = ['train', '--catalogue', 'headlines', ...SMALL, '--steps', '1', '--frames', '0'];
  const child = spawn(process.execPath, [program, ...args, '--out', 'headlines.unbraid'], {
    cwd,
    env: {
      ...env,
      UNBRAID_CATALOGUE_MIRROR,
      http_proxy: proxy.address,
      no_proxy: '',
      NO_PROXY: '',
    },
    stdio: 'ignore',
  });
  const [status] = await once(child, 'exit').finally(() => mirror.close());
  proxy.close();
  expect(status).toBe(0);
  expect(proxy.tunnels).not.toEqual([]);
  expect(read('headlines.unbraid').record.corpus.styles).toEqual(['news', 'paper']);
});

test('inspect and train recommend the writer for a small corpus, with its costs, and train the default', () => {
  const advice = /pairs are too few.*--preset writer.*310 MB.*MB of memory.*min here/;
  expect(succeed(['inspect', 'toy.tsv'])).toMatch(advice);
  const args = trainArgs('--out', 'advised.unbraid', '--steps', '0', '--frames', '0');
  expect(unbraid(args).stderr).toMatch(advice);
  expect(read('advised.unbraid').record.preset).toBe('classroom');
  expect(unbraid([...args, '--preset', 'classroom']).stderr).not.toMatch(advice);
});
