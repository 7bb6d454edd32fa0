/** The allocator of the WebAssembly memory. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Heap, PAGE_BYTES } from '../../src/compute/wasm/heap.ts';
import { InputError } from '../../src/support/errors.ts';

const MIB = 2 ** 20;
const heapOf = (bytes) =>
  new Heap(new WebAssembly.Memory({ initial: 1, maximum: bytes / PAGE_BYTES }));

test('blocks are aligned and apart, and freeing them all in any order leaves the heap as new', () => {
  const action = fc.oneof(fc.record({ bytes: fc.nat(5000) }), fc.record({ free: fc.nat() }));
  const property = fc.property(fc.array(action, { maxLength: 150, size: 'max' }), (actions) => {
    const heap = heapOf(MIB);
    const first = heap.allocate(0);
    heap.free(first, 0);
    const live = [];
    for (const { bytes, free } of actions) {
      if (bytes !== undefined) {
        const address = heap.allocate(bytes);
        const clashes = live.filter(
          ([start, size]) => start <= address + bytes - 1 && address < start + size,
        );
        expect([address % 64, clashes]).toEqual([0, []]);
        expect(address + bytes).toBeLessThan(heap.reserved);
        live.push([address, bytes]);
      } else if (live.length > 0) {
        heap.free(...live.splice(free % live.length, 1)[0]);
      }
    }
    for (const block of live) heap.free(...block);
    expect(heap.used).toBe(0);
    expect(heap.allocate(MIB - 2 * PAGE_BYTES)).toBe(first);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('freed neighbours merge into a gap that a larger block can use', () => {
  const heap = heapOf(MIB);
  const [a, b, c] = [640, 640, 640, 640].map((bytes) => heap.allocate(bytes));
  for (const address of [a, c, b]) heap.free(address, 640);
  expect(heap.allocate(1920)).toBe(a);
});

test('values survive the growth of the memory', () => {
  const heap = heapOf(64 * MIB);
  const address = heap.allocate(12);
  heap.floats(address, 3).set([1, 2, 3]);
  heap.allocate(40 * MIB);
  expect([...heap.floats(address, 3)]).toEqual([1, 2, 3]);
});

test('running out says how much was needed, and the heap goes on', () => {
  const heap = heapOf(8 * MIB);
  heap.allocate(5 * MIB);
  expect(() => heap.allocate(4 * MIB)).toThrow(InputError);
  expect(() => heap.allocate(4 * MIB)).toThrow(/4 MiB more was needed with 5 MiB in use/);
  expect(heap.allocate(2 * MIB)).toBeGreaterThan(5 * MIB);
});
