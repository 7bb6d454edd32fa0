import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  openSafetensors,
  readSafetensors,
  writeSafetensors,
} from '../../src/support/safetensors.ts';

const bytes = readFileSync(new URL('../fixtures/floats.safetensors', import.meta.url));

test.each(['F32', 'F16', 'BF16'])('reads %s as PyTorch widens it', (dtype) => {
  const file = openSafetensors(bytes, 'floats');
  expect(file.read(dtype)).toEqual(file.read(`${dtype} widened`));
  expect(file.read(dtype).shape).toEqual([2, 3]);
  expect(file.read(dtype).data[1]).toBe(-1.5);
});

test('a tensor of another type is refused only when it is read', () => {
  const file = openSafetensors(bytes, 'floats');
  expect(file.names).toContain('ids');
  expect(() => file.read('ids')).toThrow('holds "ids" as I64');
  expect(() => file.read('constructor')).toThrow('has no tensor');
});

test('reads back what it writes, also from a view at an odd offset', () => {
  const arrays = {
    'größe/0': { shape: [2], data: Float32Array.of(9, 1, 2).subarray(1) },
    scalar: { shape: [], data: Float32Array.of(3) },
    empty: { shape: [0, 4], data: new Float32Array() },
  };
  const shifted = Uint8Array.of(0, ...writeSafetensors(arrays)).subarray(1);
  expect(readSafetensors(shifted, 'written')).toEqual(arrays);
});

test('a file that is cut off anywhere says so', () => {
  for (let length = 0; length < bytes.length; length++) {
    expect(() => openSafetensors(bytes.subarray(0, length), 'f')).toThrow('f is cut off');
  }
});

test('other files are refused', () => {
  const page = new TextEncoder().encode('<!doctype html><title>Sign in</title>');
  expect(() => openSafetensors(page, 'f')).toThrow('not a safetensors file');
  const misshapen = Buffer.from(bytes.toString('latin1').replace('[2,3]', '[9,3]'), 'latin1');
  expect(() => openSafetensors(misshapen, 'f')).toThrow('does not match its shape');
});
