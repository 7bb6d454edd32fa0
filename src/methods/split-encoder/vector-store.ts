/** Keeps what frozen weights make of sentences from one run to the next. Losing any costs only time. */
import * as tf from '@tensorflow/tfjs';
import type { Resources } from '../../models/model.ts';
import type { Encoder } from '../../models/pretrained/encoder.ts';
import { sha256Of } from '../../support/hash.ts';
import { toJsonBytes } from '../../support/json.ts';

/** `subject` says what the bytes are of. They are computed anew unless `size` of them are found. */
export async function remembered(
  store: Resources['vectors'],
  { checksum, config, depth }: Encoder,
  { subject, size }: { subject: unknown; size: number },
  compute: () => Promise<Uint8Array<ArrayBuffer>>,
): Promise<ArrayBuffer> {
  if (!store) return (await compute()).buffer;
  const key = sha256Of(toJsonBytes([tf.getBackend(), checksum, config, depth, subject]));
  const found = await store.read(key);
  if (found?.length === size) return new Uint8Array(found).buffer;
  const bytes = await compute();
  await store.write(key, bytes);
  return bytes.buffer;
}
