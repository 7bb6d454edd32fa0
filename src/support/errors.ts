/** Something that the user gave cannot be used. The message names the cause and is shown as is. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The GPU was lost or refused a command, so nothing computed since can be trusted. */
export class DeviceError extends Error {
  override name = 'DeviceError';
}

/** A loss or a weight is no longer a usable number. */
export class DivergenceError extends Error {
  override name = 'DivergenceError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
