/** Something that the user gave cannot be used. The message names the cause and is shown as is. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A backend failed (a lost GPU, a refused command, a dead thread), so nothing computed since can be trusted. */
export class DeviceError extends Error {
  override name = 'DeviceError';
}

/** A loss or a weight is no longer a usable number. */
export class DivergenceError extends Error {
  override name = 'DivergenceError';
}

/** The browser would not store or give back something. What was stored before is intact. */
export class StorageError extends Error {
  override name = 'StorageError';
}

/** A worker crashed or stopped answering, and took its state with it. */
export class WorkerError extends Error {
  override name = 'WorkerError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
