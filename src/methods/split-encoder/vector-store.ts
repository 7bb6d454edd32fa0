/** Keeps what frozen weights make of sentences from one run to the next. Losing any costs only time. */
import * as tf from '@tensorflow/tfjs';
import type { Resources } from '../../models/model.ts';
import type { Encoder } from '../../models/pretrained/encoder.ts';

/** `subject` says what the bytes are of. They are computed anew unless `size` of them are found. */
export async function remembered(
  store: Resources['vectors'],
  { checksum, config, depth }: Encoder,
  { subject, size }: { subject: unknown; size: number },
  compute: () => Promise<Uint8Array<ArrayBuffer>>,
): Promise<ArrayBuffer> {
  // Pages on plain HTTP have no digest, and no cache either.
  if (!store || !crypto.subtle) return (await compute()).buffer;
  const key = await digest([tf.getBackend(), checksum, config, depth, subject]);
  const found = await store.read(key);
  if (found?.length === size) return new Uint8Array(found).buffer;
  const bytes = await compute();
  await store.write(key, bytes);
  return bytes.buffer;
}

async function digest(value: unknown): Promise<string> {
  const hash = await crypto.subtle.digest(
    'SHA-256',
    new TextEncoder().encode(JSON.stringify(value)),
  );
  return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
