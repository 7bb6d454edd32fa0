import { expect, test } from 'vitest';
import { InputError, openRun, train } from '../../src/index.ts';
import { readRunFile } from '../../src/storage/run-file.ts';
import { TINY_BERT, TINY_T5 } from '../pretrained/support.ts';
import { TINY, toyCorpus } from '../support/toy-corpus.ts';

const where = { backend: 'wasm', threads: 1 };
const tiny = { corpus: toyCorpus(), settings: { ...TINY, steps: 12 }, frames: 0, ...where };
const losses = { lift: ({ content }) => content.slice([0, 0], [-1, 1]).sub(2).square().mean() };
const contentsOf = async (run) => readRunFile(await run.save(), 'run');

async function firstOf(run) {
  const [{ content }] = await run.encode(['So a dog finds bread.']);
  return content[0];
}

test.each([
  ['classroom', TINY],
  ['seq2seq', { ...TINY, criticSize: undefined, styleSize: undefined, contentSize: undefined }],
  ['pretrained', { encoder: TINY_BERT, batchSize: 8 }],
  ['writer', { baseModel: TINY_T5, batchSize: 8 }],
])('%s minimises an added loss, and records it', async (preset, sizes) => {
  const plan = { ...tiny, preset, settings: { ...sizes, steps: 12, learningRate: 0.01 } };
  const [plain, lifted] = [await train(plan), await train({ ...plan, losses })];
  expect(await firstOf(lifted)).toBeGreaterThan(0.1 + (await firstOf(plain)));
  expect([plain.losses, lifted.losses]).toEqual([[], ['lift']]);
  expect((await contentsOf(lifted)).history.losses.at(-1).losses.lift).toBeGreaterThan(0);
});

test('exports name the losses that a run had', async () => {
  const run = await train({ ...tiny, losses });
  const files = { ...(await run.export('pytorch')), ...(await run.export('weights')) };
  for (const name of ['run.json', 'settings.json']) {
    expect(JSON.parse(Buffer.from(files[name]).toString()).ownLosses).toEqual(['lift']);
  }
});

test('a run goes on only where its losses are given again, and then as if never stopped', async () => {
  const whole = await contentsOf(await train({ ...tiny, losses }));
  const half = await train({ ...tiny, losses, steps: 6 });
  const bytes = await half.save();

  const bare = await openRun(bytes, where);
  expect(await firstOf(bare)).toBe(await firstOf(half));
  await expect(bare.train()).rejects.toThrow(/added losses.*include lift/);
  await expect((await bare.fork()).train()).rejects.toThrow(/include lift/);
  expect(bare.step).toBe(6);

  await bare.train({ losses, frames: 0 });
  for (const run of [bare, await openRun(bytes, { ...where, losses }), await half.fork()]) {
    await run.train({ frames: 0 });
    const { checkpoint, record } = await contentsOf(run);
    expect(record.ownLosses).toEqual(['lift']);
    expect(checkpoint.method.weights).toEqual(whole.checkpoint.method.weights);
  }
});

test.each([
  ['gave float32 [16,24]', { wide: ({ content }) => content }],
  ['gave 3', { plain: () => 3 }],
  ['gave [object Promise]', { late: async ({ content }) => content.mean() }],
  ['has a loss "reconstruction"', { reconstruction: losses.lift }],
  ['losses.lift', { lift: 3 }],
  ['losses.<b>', { '<b>': losses.lift }],
])('a bad loss is refused by name: %s', async (cause, own) => {
  const error = await train({ ...tiny, losses: own }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(cause);
});
