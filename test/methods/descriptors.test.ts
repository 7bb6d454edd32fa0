import { expect, test, vi } from 'vitest';
import { methodOf } from '../../src/methods/index.ts';
import { PRESETS } from '../../src/methods/presets.ts';
import { parseSettings, SETTING_KEYS, settingsOfMethod } from '../../src/methods/settings.ts';

vi.mock('@tensorflow/tfjs', () => {
  throw new Error('TF.js was loaded.');
});

const settingsOf = (preset, changes) => parseSettings({ ...PRESETS[preset].settings, ...changes });
const phasesOf = (...run) => methodOf(settingsOf(...run)).phases(settingsOf(...run));

test('TF.js is loaded only when a model is made', async () => {
  const settings = settingsOf('adnet');
  await expect(methodOf(settings).create({ settings })).rejects.toHaveProperty(
    'cause.message',
    'TF.js was loaded.',
  );
});

test('settings are listed in one order, whichever method reads them', () => {
  expect(settingsOfMethod('attentive').join(' ')).toBe(
    'method steps seed batchSize learningRate maxLength clip adversaryWeight motivatorWeight ' +
      'pairWeight vocabularySize embeddingSize hiddenSize contentSize styleSize criticLoss ' +
      'criticSteps criticSize wordDropout dropout partnerShare hiddenShare seesWords subwords ' +
      'unknownShare styleOfWords ownStyleShare mixedLengths sampledWords weightDecay wordVectors ' +
      'frozenWords beam wordReward stylePull consensus keepPull',
  );
  expect(SETTING_KEYS.slice(0, 38)).toEqual([...settingsOfMethod('attentive'), 'readsBackwards']);
});

test.each([
  ['classroom', []],
  ['pretrained', ['encoder', 'settling']],
  ['pretrained-head', ['encoder']],
  ['thesis', ['discriminator', 'discrimination', 'similarity']],
])('the phases of %s that last are %j', (preset, keys) => {
  expect(phasesOf(preset).flatMap(({ key, lasting }) => (lasting ? [key] : []))).toEqual(keys);
});

test.each([
  ['classroom', { motivatorWeight: 0 }, ['motivation', 'focus']],
  ['classroom', { pairWeight: 0 }, ['contrast', 'distance']],
  ['style-embedding', { adversaryWeight: 0 }, ['adversarial']],
  ['thesis', { styleNegativeWeight: 0 }, ['styleNegatives']],
])('%s with %j shows %j as off', (preset, changes, keys) => {
  const losses = phasesOf(preset, changes).flatMap((phase) => phase.losses);
  expect(losses.filter(({ off }) => off).map(({ key }) => key)).toEqual(keys);
});
