/** What a browser tab can hold. */
const GIB = 2 ** 30;
/** WebAssembly addresses 4 GiB, and a heap is never packed tight. */
export const MEMORY_LIMIT = 3.5 * GIB;
/** A file is held in one ArrayBuffer, which browsers keep under 2 GiB. */
export const FILE_LIMIT = 1.9 * GIB;
/** What a run file's optimiser entry may hold. */
export const MOMENTS_LIMIT = 1400 * 2 ** 20;
export const gib = (bytes: number): string => `${(bytes / GIB).toFixed(1)} GiB`;
