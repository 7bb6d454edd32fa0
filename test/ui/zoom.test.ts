import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inView, panned, WHOLE_MAP, zoomed } from '../../src/ui/plots/map/zoom.ts';

const between = (min, max) => fc.double({ min, max, noNaN: true });
const share = fc.tuple(between(0, 1), between(0, 1));

test('what is under the pointer stays there while the map grows', () => {
  const stays = fc.property(share, between(1, 6), between(1, 6), (at, first, second) => {
    const zoom = zoomed(zoomed(WHOLE_MAP, first, at), second, at);
    expect(inView(zoom, [1, 1], at)).toEqual(at.map((own) => expect.closeTo(own, 9)));
  });
  fc.assert(stays, { seed: 1 });
});

test('the map covers its box however far it is dragged or shrunk', () => {
  const far = fc.tuple(between(-99, 99), between(-99, 99));
  const covers = fc.property(share, far, between(0, 2), (at, by, factor) => {
    const zoom = zoomed(panned(zoomed(WHOLE_MAP, 5, at), by), factor, at);
    expect(Math.max(...inView(zoom, [1, 1], [0, 0]))).toBeLessThanOrEqual(0);
    expect(Math.min(...inView(zoom, [1, 1], [1, 1]))).toBeGreaterThan(1 - 1e-9);
  });
  fc.assert(covers, { seed: 1 });
});
