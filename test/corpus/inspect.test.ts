/** `unbraid inspect` and the flags that correct a reading. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { afterAll, expect, test, vi } from 'vitest';
import { register } from '../../src/cli/inspect.ts';
import { column, csv, lines, pairsOf } from './samples.ts';

const folder = mkdtempSync(join(tmpdir(), 'unbraid-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, contents) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  return path;
}

async function inspect(...args) {
  const output = { stdout: '', stderr: '' };
  const spies = Object.keys(output).map((stream) =>
    vi
      .spyOn(process[stream], 'write')
      .mockImplementation((text) => Boolean((output[stream] += text))),
  );
  const program = new Command();
  register(program);
  await program
    .parseAsync(['inspect', ...args], { from: 'user' })
    .finally(() => spies.forEach((spy) => spy.mockRestore()));
  return output;
}

const dumped = async (...args) =>
  (await inspect('--dump', ...args)).stdout.trimEnd().split('\n').map(JSON.parse);
const pairs = pairsOf(60);

test('--dump gives a line a sentence, and says apart from it what was left out', async () => {
  const file = saved('test.csv', 'formal,informal\n"Well,\nno.",nah\nGo.,\n');
  expect(await inspect(file, '--dump', '--splits', 'named')).toEqual({
    stdout: lines([
      '{"text":"Well,\\nno.","style":"formal","group":0,"split":"test"}',
      '{"text":"nah","style":"informal","group":0,"split":"test"}',
      '{"text":"Go.","style":"formal","group":1,"split":"test"}',
    ]),
    stderr: 'Left out, blanks, each leaving its group one short: 1 (test.csv, line 4)\n',
  });
});

test('the report shows the reading and the check, as text or as JSON', async () => {
  const file = saved('pairs.csv', csv([['formal', 'informal'], ...pairs], { delimiter: ';' }));
  const { stdout } = await inspect(file);
  expect(stdout).toContain(
    'pairs.csv: table, utf-8, separator ";" with quoting, header on line 1, 60 rows',
  );
  expect(stdout).toMatch(/formal +48 +6 +6/);
  expect(JSON.parse((await inspect(file, '--json')).stdout).check.groups).toBe(60);
});

test('a corpus too small to train on says how many sentences will do', async () => {
  const file = saved('five.csv', csv([['formal', 'informal'], ...pairs.slice(0, 5)]));
  expect((await inspect(file)).stdout).toMatch(/Warning: .*cannot be trained on.*at least 10/);
});

test('unequal files name the flag that goes on without pairs', async () => {
  saved('slip/formal.txt', lines(column(pairs, 0)));
  saved('slip/.DS_Store', '\0');
  const slip = dirname(saved('slip/informal.txt', lines(column(pairs.toSpliced(9, 1), 1))));
  await expect(inspect(slip)).rejects.toThrow(/slip at line 10,.*--pairing none$/);
  expect(await dumped(slip, '--pairing', 'none')).toHaveLength(119);
});

test('among other files, they name the flag that unpairs only one', async () => {
  for (const [side, style] of ['src', 'tgt'].entries()) {
    saved(`lost/train.${style}`, lines(column(pairs.slice(20), side)));
    saved(`lost/test.${style}`, lines(column(pairs.slice(side, 20), side)));
  }
  const lost = join(folder, 'lost');
  await expect(inspect(lost)).rejects.toThrow(/--unpair "test.tgt"$/);
  const sentences = await dumped(lost, '--unpair', 'test.tgt');
  expect(sentences.filter(({ group }) => group === null)).toHaveLength(39);
});

test('flags choose columns, cut labels and rename styles', async () => {
  const file = saved('stars.csv', csv(pairs.map((pair, row) => [...pair, row % 5])));
  const flags = [
    '--text-columns',
    'stars.csv=2',
    '--label-column',
    '3',
    '--cut',
    '2',
    '--rename-style',
    'under 2=low',
    '--drop-style',
    '2 and over',
  ];
  await expect(inspect(file, ...flags)).rejects.toThrow('only one style');
  const [first, , third] = await dumped(file, ...flags.slice(0, -2));
  expect([first, third]).toMatchObject([
    { text: pairs[0][1], style: 'low', group: null },
    { style: '2 and over' },
  ]);
});

test('a missing file, and a flag for a file that is not there, are errors', async () => {
  await expect(inspect(join(folder, 'gone.txt'))).rejects.toThrow('there is no such file');
  await expect(inspect(saved('a.csv', csv(pairs)), '--skip', 'b.csv')).rejects.toThrow(
    'No file matches "b.csv"',
  );
});
