/** A view of floats as a matrix: an address and two strides, in one register. @inline all */
import { at, Floats } from './simd.as';

/** Lanes: the address, the floats from row to row and from column to column, and `isPacked`. */
export type Matrix = v128;

export function strided(address: Floats, rowStride: i32, columnStride: i32): Matrix {
  return i32x4(address, rowStride, columnStride, 0);
}

/** A stride of 0 repeats one row, as a bias needs. */
export function byRows(address: Floats, rowStride: i32): Matrix {
  return strided(address, rowStride, 1);
}

export function none(): Matrix {
  return byRows(0, 0);
}

export function transposed(m: Matrix): Matrix {
  return v128.shuffle<i32>(m, m, 0, 2, 1, 3);
}

/** Panels of [rows, 8], one after another, as `pack` leaves them. Only every eighth column has an address. */
export function packed(address: Floats, rows: i32): Matrix {
  return i32x4(address, 8, rows, 1);
}

export function isPacked(m: Matrix): bool {
  return i32x4.extract_lane(m, 3) !== 0;
}

export function exists(m: Matrix): bool {
  return i32x4.extract_lane(m, 0) !== 0;
}

export function rowStrideOf(m: Matrix): i32 {
  return i32x4.extract_lane(m, 1);
}

export function columnStrideOf(m: Matrix): i32 {
  return i32x4.extract_lane(m, 2);
}

export function addressIn(m: Matrix, row: i32, column: i32 = 0): Floats {
  return at(i32x4.extract_lane(m, 0), row * rowStrideOf(m) + column * columnStrideOf(m));
}

/** The part of a matrix from a given corner on. */
export function part(m: Matrix, row: i32, column: i32): Matrix {
  return exists(m) ? i32x4.replace_lane(m, 0, addressIn(m, row, column)) : m;
}
