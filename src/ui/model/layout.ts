/** Places a method's parts in columns, left to right, each after all that feed it. */
import type { PartAbout } from '../../models/about.ts';
import { groupBy } from '../../support/arrays.ts';

export const BOX = { width: 116, height: 34 };
const GAP = { x: 36, y: 10 };
const MARGIN = 3;

/** Content runs along the top and style along the bottom, so that no arrow crosses another. */
const LANES: Partial<Record<PartAbout['kind'], number>> = { content: -1, style: 1 };

export interface PlacedPart extends PartAbout {
  /** Of its top left corner. */
  x: number;
  y: number;
}

export interface Layout {
  width: number;
  height: number;
  parts: PlacedPart[];
  arrows: { from: string; to: string; path: string }[];
}

export function layOut(parts: readonly PartAbout[]): Layout {
  const feeders = (part: PartAbout): PartAbout[] => parts.filter((p) => part.from.includes(p.key));
  const columnOf = (part: PartAbout): number => 1 + Math.max(-1, ...feeders(part).map(columnOf));
  const laneOf = (part: PartAbout): number =>
    LANES[part.kind] ?? feeders(part).reduce((sum, p, _, all) => sum + laneOf(p) / all.length, 0);

  const columns = groupBy(parts, columnOf);
  const rows = Math.max(...[...columns.values()].map((column) => column.length));
  const placed = [...columns].flatMap(([column, members]) =>
    members
      .toSorted((a, b) => laneOf(a) - laneOf(b))
      .map((part, row) => ({
        ...part,
        x: MARGIN + column * (BOX.width + GAP.x),
        y: MARGIN + (row + (rows - members.length) / 2) * (BOX.height + GAP.y),
      })),
  );
  return {
    width: 2 * MARGIN + columns.size * (BOX.width + GAP.x) - GAP.x,
    height: 2 * MARGIN + rows * (BOX.height + GAP.y) - GAP.y,
    parts: placed,
    arrows: placed.flatMap((to) =>
      placed
        .filter((from) => to.from.includes(from.key))
        .map((from) => ({ from: from.key, to: to.key, path: curve(from, to) })),
    ),
  };
}

function curve(from: PlacedPart, to: PlacedPart): string {
  const [x1, y1] = [from.x + BOX.width, from.y + BOX.height / 2];
  const [x2, y2] = [to.x - 7, to.y + BOX.height / 2];
  const middle = (x1 + x2) / 2;
  return `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}h6`;
}
