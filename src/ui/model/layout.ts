/** Places a method's parts in ranks, across or down, each after all that feed it. */
import type { Part } from '../../methods/method.ts';
import { groupBy } from '../../support/arrays.ts';

export const BOX = { width: 116, height: 30 };
const MARGIN = 3;
/** The straight end of an arrow, which carries its head. */
const TIP = 7;

/** A box's extent and the gap after it: along the flow, and from side to side. */
const SPACING = {
  across: { length: BOX.width, lengthGap: 34, breadth: BOX.height, breadthGap: 8 },
  down: { length: BOX.height, lengthGap: 24, breadth: BOX.width, breadthGap: 6 },
};

/** Content keeps to one side and style to the other, so that no arrow crosses another. */
const LANES: Partial<Record<Part['kind'], number>> = { content: -1, style: 1 };

interface Layout {
  width: number;
  height: number;
  /** Each with its top left corner. */
  parts: (Part & { x: number; y: number })[];
  arrows: { from: string; to: string; path: string }[];
}

type Spot = { part: Part; along: number; side: number };

export function layOut(parts: readonly Part[], direction: 'across' | 'down'): Layout {
  const { length, lengthGap, breadth, breadthGap } = SPACING[direction];
  const point = (along: number, side: number): [number, number] =>
    direction === 'across' ? [along, side] : [side, along];
  const feeders = (part: Part): Part[] => parts.filter((p) => part.from.includes(p.key));
  const rankOf = (part: Part): number => 1 + Math.max(-1, ...feeders(part).map(rankOf));
  const laneOf = (part: Part): number =>
    LANES[part.kind] ?? feeders(part).reduce((sum, p, _, all) => sum + laneOf(p) / all.length, 0);

  const ranks = groupBy(parts, rankOf);
  const widest = Math.max(...[...ranks.values()].map((members) => members.length));
  const spots = [...ranks].flatMap(([rank, members]) =>
    members
      .toSorted((a, b) => laneOf(a) - laneOf(b))
      .map((part, place) => ({
        part,
        along: MARGIN + rank * (length + lengthGap),
        side: MARGIN + (place + (widest - members.length) / 2) * (breadth + breadthGap),
      })),
  );

  const curve = (from: Spot, to: Spot): string => {
    const [start, end] = [from.along + length, to.along - TIP];
    const [left, right] = [from.side + breadth / 2, to.side + breadth / 2];
    const middle = (start + end) / 2;
    const bend = [point(middle, left), point(middle, right), point(end, right)].join(' ');
    return `M${point(start, left)}C${bend}L${point(to.along - 1, right)}`;
  };
  const [width, height] = point(
    2 * MARGIN + ranks.size * (length + lengthGap) - lengthGap,
    2 * MARGIN + widest * (breadth + breadthGap) - breadthGap,
  );
  return {
    width,
    height,
    parts: spots.map(({ part, along, side }) => {
      const [x, y] = point(along, side);
      return { ...part, x, y };
    }),
    arrows: spots.flatMap((to) =>
      spots
        .filter((from) => to.part.from.includes(from.part.key))
        .map((from) => ({ from: from.part.key, to: to.part.key, path: curve(from, to) })),
    ),
  };
}
