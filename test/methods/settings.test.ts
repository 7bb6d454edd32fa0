import { expect, test } from 'vitest';
import { PRESETS, resolveSettings } from '../../src/methods/presets.ts';
import { aboutSetting, parseChanges, SETTING_KEYS } from '../../src/methods/settings.ts';
import { toyCorpus } from '../support/toy-corpus.ts';

const corpus = toyCorpus({ groups: 200 });

test('every preset is valid, and every setting is explained', () => {
  for (const [name, { settings }] of Object.entries(PRESETS)) {
    expect(resolveSettings(corpus, name, {}).method).toBe(settings.method ?? 'attentive');
  }
  for (const key of SETTING_KEYS) expect(aboutSetting(key).help, key).toMatch(/\w.*\.$/);
});

test('steps and length adapt to the corpus, but never against a choice', () => {
  expect(resolveSettings(corpus, 'classroom', {})).toMatchObject({ steps: 200, maxLength: 16 });
  const wordy = {
    ...corpus,
    sentences: corpus.sentences.map((s) => ({ ...s, text: 'word '.repeat(30) })),
  };
  expect(resolveSettings(wordy, 'classroom', {}).maxLength).toBe(30);
  const chosen = { steps: 5000, maxLength: 8 };
  expect(resolveSettings(wordy, 'classroom', chosen)).toMatchObject(chosen);
});

test('typed settings get their types', () => {
  const typed = { learningRate: '1e-3', wordVectors: '300', method: 'adnet' };
  expect(parseChanges(Object.entries(typed))).toEqual({ ...typed, learningRate: 0.001 });
});

test.each([
  ['constructor', '1', /no setting "constructor"/],
  ['steps', '', /steps must be a number/],
  ['steps', '1.5', /steps: .*int/],
  ['hiddenSize', '33', /hiddenSize: must be even/],
  ['method', 'gpt', /method: .*"adnet"/],
])('%s=%s is refused by name', (key, value, message) => {
  expect(() => parseChanges([[key, value]])).toThrow(message);
});

test('an unknown preset is refused with the list', () => {
  expect(() => resolveSettings(corpus, 'toString', {})).toThrow(/no preset "toString".*classroom/);
});

test('negation is protected only where the pairs keep it', () => {
  expect(resolveSettings(corpus, 'classroom', {})).toMatchObject({
    keepPull: 8,
    subwords: 'contractions',
  });
  const sentences = corpus.sentences.map((s) => (s.style ? { ...s, text: `Not ${s.text}` } : s));
  expect(resolveSettings({ ...corpus, sentences }, 'classroom', {}).keepPull).toBe(0);
});
