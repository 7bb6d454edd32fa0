import { expect, test } from 'vitest';
import { ADDED_SETTINGS } from '../../src/storage/added-settings.ts';
import { linkFor, readLink } from '../../src/storage/link.ts';
import { InputError } from '../../src/support/errors.ts';

const request = {
  corpusId: 'bible-1',
  preset: 'adnet',
  changes: {
    ...ADDED_SETTINGS,
    seed: 12,
    learningRate: 1e-7,
    wordVectors: 'a&b=c #ü.txt',
    steps: 1500,
  },
};
const link = linkFor(request, 'https://example.org/course/unbraid/?x=1#/compare');

test('a link carries the request, all of it in the fragment', () => {
  expect(link).toMatch(/^https:\/\/example.org\/course\/unbraid\/\?x=1#\/train\?link=1&/);
  expect(readLink(link)).toEqual(request);
});

test('a link written by hand leaves the newer settings to its preset too', () => {
  const written = 'https://example.org/#/train?link=1&preset=classroom&seed=5&end=1';
  expect(readLink(written).changes).toEqual({ seed: 5 });
});

test('an ordinary address is not a link', () => {
  expect(readLink('https://example.org/#/train')).toBeNull();
  expect(readLink('https://example.org/#/compare?runs=a,b')).toBeNull();
});

test('a link that is cut off anywhere is refused, and never read as other settings', () => {
  for (let length = link.indexOf('link') + 'link'.length; length < link.length; length++) {
    expect(() => readLink(link.slice(0, length))).toThrow('cut off');
  }
});

test.each([
  ['link=1', 'link=2', 'newer Unbraid'],
  ['link=1', 'link=one', 'damaged'],
  ['adnet', 'toString', 'no preset "toString"'],
  ['seed=12', 'seed=-1', 'seed'],
  ['seed=12', 'sead=12', 'no setting "sead"'],
  ['seed=12', `seed=${'1'.repeat(5000)}`, 'too long'],
])('refuses a link whose %s is spoilt', (good, bad, message) => {
  expect(() => readLink(link.replace(good, bad))).toThrow(InputError);
  expect(() => readLink(link.replace(good, bad))).toThrow(message);
});
