/** A caller without types can pass anything, so each argument is checked and refused by name. */
import { z } from 'zod';
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';

export const callback = <F>(): z.ZodType<F> =>
  z.custom<F>((value) => typeof value === 'function', 'it must be a function');

/** Each is optional, and a slip in a name is refused. Gives the caller's watch apart from the rest. */
export function optionsOf<Shape extends z.ZodRawShape>(
  shape: Shape,
): (options: unknown) => [Partial<z.infer<z.ZodObject<Shape>>>, Watch] {
  const watched = {
    signal: z.instanceof(AbortSignal),
    onProgress: callback<Watch['onProgress']>(),
  };
  const schema = z.strictObject({ ...shape, ...watched }).partial();
  return (options = {}) => {
    const { signal, onProgress, ...rest } = checked('options', schema, options) as Watch;
    return [withoutUndefined(rest), { signal, onProgress }];
  };
}

export function checked<T>(name: string, schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(`Bad argument ${[name, ...path].join('.')}: ${message}.`);
}

/** So that `{ seed: undefined }` leaves the default in place. */
export function withoutUndefined<T extends object>(values: T): T {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as T;
}
