/** Rows taken from a table, and added back into one. */
import { addRow, clearRow, copyRow } from '../../wasm/rows.as';
import { at, Floats, intAt, Ints } from '../../wasm/simd.as';

/** An item is an id. */
export function gatherRows(
  from: i32,
  to: i32,
  table: Floats,
  words: i32,
  size: i32,
  ids: Ints,
  y: Floats,
): void {
  for (let row = from; row < to; row++) {
    const id = intAt(ids, row);
    if (id >= 0 && id < words) copyRow(at(y, row * size), at(table, id * size), size);
    else clearRow(at(y, row * size), size);
  }
}

/** An item is a row of the table, so no two threads add to the same one. */
export function scatterRows(
  from: i32,
  to: i32,
  rows: Floats,
  count: i32,
  size: i32,
  ids: Ints,
  table: Floats,
): void {
  clearRow(at(table, from * size), (to - from) * size);
  for (let row = 0; row < count; row++) {
    const id = intAt(ids, row);
    if (id >= from && id < to) addRow(at(table, id * size), at(rows, row * size), 1, size);
  }
}
