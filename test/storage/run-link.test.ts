import { expect, test } from 'vitest';
import { readLink } from '../../src/storage/link.ts';
import { linkToRunFile, readRunLink } from '../../src/storage/run-link.ts';

const STUDIO = 'https://example.org/course/#/compare';

test.each([
  ['week 1 & 2.unbraid', 'https://example.org/course/week%201%20&%202.unbraid'],
  [
    ' https://github.com/a/b/blob/main/runs/c.unbraid\n',
    'https://raw.githubusercontent.com/a/b/main/runs/c.unbraid',
  ],
  [
    'https://huggingface.co/datasets/a/b/blob/main/c.unbraid',
    'https://huggingface.co/datasets/a/b/resolve/main/c.unbraid',
  ],
  ['https://cdn.hf.co/c?download=true', 'https://cdn.hf.co/c?download=true'],
])('a link leads to the file at %j', (address, file) => {
  const link = linkToRunFile(address, STUDIO);
  expect(readRunLink(link).href).toBe(file);
  expect(readLink(link)).toBeNull();
});

test.each([
  ['https://example.com/a.unbraid', 'not from https://example.com'],
  ['https://nothf.co/a.unbraid', 'not from https://nothf.co'],
  ['https://huggingface.co.example.com/a', 'not from https://huggingface.co.example.com'],
  ['http://huggingface.co/a.unbraid', 'not from http://huggingface.co'],
  ['data:,hello', 'not from data:'],
  ['https://', 'not the address of a file'],
  ['', 'not the address of a file'],
])('a link to %j is refused', (address, cause) => {
  expect(() => readRunLink(`https://example.org/#/train?run=${address}`)).toThrow(cause);
});
