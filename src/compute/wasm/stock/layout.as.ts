/** Moves elements about, whatever their type. */
import { copyRow } from '../rows.as';
import { at, intAt, Ints, setInt } from '../simd.as';

/** Copies a box of [planes, rows, columns] between two strided arrays. An item is a row. */
export function copyBox(
  from: i32,
  to: i32,
  rows: i32,
  columns: i32,
  source: Ints,
  sourcePlane: i32,
  sourceRow: i32,
  sourceColumn: i32,
  target: Ints,
  targetPlane: i32,
  targetRow: i32,
  targetColumn: i32,
): void {
  for (let line = from; line < to; line++) {
    const plane = line / rows;
    const row = line - plane * rows;
    const origin = at(source, plane * sourcePlane + row * sourceRow);
    const place = at(target, plane * targetPlane + row * targetRow);
    if (sourceColumn === 1 && targetColumn === 1) {
      copyRow(place, origin, columns);
    } else {
      for (let i = 0; i < columns; i++)
        setInt(place, i * targetColumn, intAt(origin, i * sourceColumn));
    }
  }
}
