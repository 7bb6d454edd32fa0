/** How matrix products are cut up. Both languages read this file. */

/** Eight sums, two vectors of B and four of A fill the registers of x86. */
export const TILE_ROWS = 4;
export const TILE_COLUMNS = 8;
/** The floats in a cache line. */
export const STRIP = 16;
export const BLOCK_DEPTH = 384;
/** A block of B: 192 KiB, which fits any second-level cache. */
export const BLOCK_FLOATS = 128 * BLOCK_DEPTH;
/** What each thread needs for a block of B and a strip of A. */
export const SCRATCH_BYTES = 4 * (BLOCK_FLOATS + STRIP * BLOCK_DEPTH);
